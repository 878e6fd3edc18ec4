<?xml version="1.0" encoding="UTF-8"?>
<PathPlanning format="1">
  <GridGeneration mode="ChannelBased2_5D">
    <ObjectHeight>1.9</ObjectHeight>
    <GridSize>0.2</GridSize>
    <ScanPrecision>Medium</ScanPrecision>
    <EnableCache>true</EnableCache>
    <CacheDirectory>tiles</CacheDirectory>
    <ParallelThreads>2</ParallelThreads>
    <ObjectRadius>0.3</ObjectRadius>
    <Level>Ground floor</Level>
    <Region>0,0,14,10</Region>
    <At>13.3,6.2</At>
    <At>2,2</At>
  </GridGeneration>
  <Load>
    <Size>1200x700x1500mm</Size>
    <Skates>0.1</Skates>
    <Margin>20mm</Margin>
    <Step>0.03</Step>
    <Gap>0.06</Gap>
    <Slope>10</Slope>
    <Move>steered</Move>
    <TurnRadius>0.8</TurnRadius>
  </Load>
  <Route>
    <From>room:Loading bay</From>
    <Via>2,2.5,0</Via>
    <To>room:Corridor</To>
    <TimeLimit>3600</TimeLimit>
    <SuggestRemovals>true</SuggestRemovals>
    <AcceptSkipped>yes</AcceptSkipped>
  </Route>
  <Site>
    <Doors>leaf-off</Doors>
    <Doors>name:Office door=closed</Doors>
    <Channel>class:IfcSlab</Channel>
    <Ignore>name:Shelves</Ignore>
    <Forbid>name:Workshop</Forbid>
    <Cost>name:Office=3</Cost>
    <Protect>class:IfcWall</Protect>
    <Lift>name:Goods lift,car=1.3x2.0x?,door=1.0x2.0</Lift>
  </Site>
  <Reading>
    <Unit>m</Unit>
    <Up>z</Up>
    <Deflection>2mm</Deflection>
    <Encoding>utf-8</Encoding>
  </Reading>
  <Output>
    <Json>true</Json>
    <Verbose>false</Verbose>
    <Svg>plan.svg</Svg>
    <Report>report.html</Report>
    <Png>plan.png</Png>
    <Ros>map.yaml</Ros>
  </Output>
</PathPlanning>

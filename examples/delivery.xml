<?xml version="1.0" encoding="UTF-8"?>
<PathPlanning format="1">
  <GridGeneration mode="ChannelBased2_5D">
    <GridSize>0.1</GridSize>
    <ScanPrecision>High</ScanPrecision>
  </GridGeneration>
  <Load>
    <Size>2.0x0.8x1.9</Size>
    <Margin>20mm</Margin>
  </Load>
  <Route>
    <From>room:Loading bay</From>
    <To>room:Plant room</To>
  </Route>
  <Site>
    <Doors>open</Doors>
    <Doors>name:Office door=closed</Doors>
    <Cost>name:Workshop=3</Cost>
  </Site>
</PathPlanning>

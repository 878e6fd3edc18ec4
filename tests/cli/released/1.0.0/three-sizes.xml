<PathPlanning>
  <GridGeneration mode="BoundingBox">
    <ObjectLength>1.2</ObjectLength>
    <ObjectWidth>700mm</ObjectWidth>
    <ObjectHeight>1.5</ObjectHeight>
  </GridGeneration>
</PathPlanning>

// Hands over triangles with their categories, plans a route, and runs a quadtree range query.
using System;
using System.Collections.Generic;
using Wideberth;

static class Example
{
    static readonly int[] BoxTriangles =
    {
        0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
        2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3
    };

    static readonly List<string> Names = new List<string>();
    static readonly List<float> Footprints = new List<float>();

    // A plug-in would take the triangles from its host.
    static void AddBox(Builder builder, string name, string className,
                       float x0, float y0, float z0, float x1, float y1, float z1)
    {
        double[] vertices =
        {
            x0, y0, z0, x0, y0, z1, x0, y1, z0, x0, y1, z1,
            x1, y0, z0, x1, y0, z1, x1, y1, z0, x1, y1, z1
        };
        builder.Add(name, className, vertices, BoxTriangles);
        Names.Add(name);
        Footprints.AddRange(new[] { x0, y0, x1, y1 });
    }

    static Model BuildHall(Context context)
    {
        using (var builder = new Builder(context))
        {
            AddBox(builder, "Floor", "IfcSlab", 0, 0, -0.2f, 10, 6, 0);
            AddBox(builder, "South wall", "IfcWall", 4.9f, 0, 0, 5.1f, 2.5f, 3);
            AddBox(builder, "North wall", "IfcWall", 4.9f, 3.5f, 0, 5.1f, 6, 3);
            AddBox(builder, "Desk", "IfcFurniture", 7, 4.5f, 0, 9, 5.5f, 0.75f);
            return builder.Finish();
        }
    }

    static void Plan(Site site, double width)
    {
        Route route = site.FindRoute(new Load { Length = 2, Width = width, Height = 1.9 },
                                     new[] { Place.At(2, 1.5, 0), Place.At(8, 1.5, 0) });
        Console.WriteLine($"{width} m wide: {route.Verdict}");
        if (route.Verdict == Verdict.Fits)
            Console.WriteLine($"  {route.Length:F1} m long, {route.Clearance:F2} m to spare");
        foreach (Finding blocker in route.Blockers)
            if (blocker.Item >= 0) Console.WriteLine($"  {blocker.Cause}: {Names[blocker.Item]}");
    }

    static void Main()
    {
        using (var context = new Context())
        using (var model = BuildHall(context))
        using (var site = new Site(model))
        using (var plan = new SpatialIndex(context, IndexKind.Quadtree, dimensions: 2))
        {
            Plan(site, 0.8);
            Plan(site, 1.2);

            plan.Build(Footprints.ToArray());
            foreach (int item in plan.QueryBox(new float[] { 6, 4, 10, 6 }))
                Console.WriteLine($"In the north-east corner: {Names[item]}");
        }
    }
}

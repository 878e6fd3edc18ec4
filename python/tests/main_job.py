"""Usage: main_job.py BUILDING. What an installed package must be able to do."""

import sys
from pathlib import Path

import wideberth as wb

assert Path(wb.__file__).is_relative_to(sys.prefix)
assert Path(wb.__file__).with_name("py.typed").exists()
model = wb.load(sys.argv[1])
route = wb.route(model, (2, 0.8, 1.9), "room:Loading bay", "room:Plant room")
assert route.verdict == "fits" and "<svg" in route.html()
assert wb.clash(model, wb.ClashOptions(clearance=0.05)).clashes
print(f"wideberth {wb.__version__} at {Path(wb.__file__).parent}: {route.length} m")

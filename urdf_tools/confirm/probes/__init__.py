"""Scripts that run beside a consumer, under any Python. They import nothing of urdf_tools.

`runner.py` is the program. Each `with_<target>.py` has `version()`, which raises if the consumer
is not installed; `load(path, packages)`, which raises if the consumer refuses the file; and
`describe(loaded)`, which gives a snapshot:

    links    name -> mass, moments or tensor, collisions (the sizes of each), visuals (a count), and
             place: the link that it is given in (None for the root), xyz, and rpy or xyzw
    joints   name -> type, axis, lower, upper, effort, velocity, mimic, and
             keeps_idle_bounds if it reports those of a continuous joint but ignores them
    merged   the links that were merged into their parent, or "fixed" for all on fixed joints
    notes    losses that the consumer itself reported

What a consumer does not hold, or changes in every file, is left out.
"""

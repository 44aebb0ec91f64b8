"""Writes the test maps with gemmi 0.7. The voxel at (x, y, z) angstroms holds x + 10 y + 100 z."""
import gemmi
import numpy as np

SIZE, SPACING = (4, 5, 6), (1.0, 2.0, 0.5)


def write(name, axes=(0, 1, 2), start=(0, 0, 0), origin=(0.0, 0.0, 0.0), mode=2):
    x, y, z = np.meshgrid(*(o + s * (f + np.arange(n)) for o, s, f, n in zip(origin, SPACING, start, SIZE)), indexing="ij")
    ccp4 = gemmi.Ccp4Map()
    ccp4.grid = gemmi.FloatGrid(np.ascontiguousarray((x + 10 * y + 100 * z).transpose(axes), dtype=np.float32))
    ccp4.grid.unit_cell = gemmi.UnitCell(*(n * s for n, s in zip(SIZE, SPACING)), 90, 90, 90)
    ccp4.grid.spacegroup = gemmi.SpaceGroup("P1")
    ccp4.update_ccp4_header(mode)
    for i, axis in enumerate(axes):
        ccp4.set_header_i32(5 + i, start[axis])
        ccp4.set_header_i32(8 + i, SIZE[i])
        ccp4.set_header_i32(17 + i, axis + 1)
        ccp4.set_header_float(50 + i, origin[i])
    ccp4.write_ccp4_map(name)
    if not any(origin):  # gemmi must read its own file the same way; it takes no notice of an origin.
        again = gemmi.read_ccp4_map(name)
        again.setup(float("nan"))
        assert again.grid.get_value(*start) == (x + 10 * y + 100 * z)[0, 0, 0]
        assert again.grid.get_value(*(s + d for s, d in zip(start, (1, 2, 3)))) == (x + 10 * y + 100 * z)[1, 2, 3]


write("xyz.mrc")
write("zxy-start.mrc", axes=(2, 0, 1), start=(-2, 3, 1))
write("yxz-origin.mrc", axes=(1, 0, 2), origin=(-7.5, 3.0, 1.0))
write("zyx-shorts.mrc", axes=(2, 1, 0), start=(1, -1, -4), mode=1)

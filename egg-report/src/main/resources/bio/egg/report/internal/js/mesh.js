// Triangles for ribbons, sticks and balls.

class Mesh {
  /** `corners` is the number of corners around a tube. */
  constructor(corners) {
    this.corners = corners;
    /** For each vertex its position, then its normal. */
    this.vertices = [];
    /** For each triangle three vertices, counter-clockwise from outside, then its part. */
    this.triangles = [];
    /** The pieces of one colour: each a residue, and for an atom its element. */
    this.parts = [];
  }

  /** What is added from now on belongs to this residue. */
  startPart(residue, element) {
    this.parts.push({ residue, element });
  }

  /**
   * Joins ellipses into a tube. Each ring has its centre `at`, the tube's direction `along`, the direction `side`
   * of its half axis `width`, and the other half axis `height`. `lean` tilts the normals along the tube.
   */
  tube(rings) {
    const { corners, vertices, triangles } = this;
    const part = this.parts.length - 1;
    rings.forEach(({ at, along, side, width, height = width, lean = 0 }, index) => {
      const up = cross(along, side);
      const start = vertices.length / 6;
      for (let corner = 0; corner < corners; corner++) {
        const angle = (2 * Math.PI * corner) / corners;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const outward = unit(plus(times(side, cos * (height + 1e-3)), times(up, sin * (width + 1e-3))));
        vertices.push(...plus(at, plus(times(side, cos * width), times(up, sin * height))),
          ...plus(times(outward, Math.sqrt(1 - lean * lean)), times(along, lean)));
        if (index > 0) {
          const [here, next] = [start + corner, start + ((corner + 1) % corners)];
          triangles.push(here - corners, next - corners, here, part, next - corners, next, here, part);
        }
      }
    });
  }

  stick(from, to, width) {
    const along = unit(minus(to, from));
    this.tube([from, to].map(at => ({ at, along, side: across(along), width })));
  }

  ball(centre, radius) {
    const along = [0, 0, 1];
    const steps = Math.ceil(this.corners / 2);
    this.tube(Array.from({ length: steps + 1 }, (_, step) => {
      const lean = -Math.cos((Math.PI * step) / steps);
      return { at: plus(centre, times(along, lean * radius)), along, side: [1, 0, 0], width: radius * Math.sqrt(1 - lean * lean), lean };
    }));
  }
}

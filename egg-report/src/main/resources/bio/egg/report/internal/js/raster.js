// Turns meshes into pixels, without WebGL, which remote desktops and some laptops lack.

const LIGHT = unit([-0.35, 0.5, 0.8]);

/** Parts that are lit up are moved this far towards the viewer, in Å, so that nothing hides them. */
const IN_FRONT = 1e4;

/** A step in depth of more than this, in Å, gets an outline. */
const EDGE = 2;

/** Keeps the part that each pixel shows, so that pointing names exactly what is seen. */
class Raster {
  constructor(width, height) {
    Object.assign(this, { width, height });
    this.depth = new Float32Array(width * height).fill(-Infinity);
    this.light = new Float32Array(width * height);
    this.shown = new Int32Array(width * height).fill(-1);
    this.looks = [];
  }

  /** `looks` has for each part of the mesh its `residue`, `rgb`, `opacity` and `inFront`; or null to hide it. */
  draw(mesh, looks, camera) {
    const corners = this.project(mesh.vertices, camera);
    const { triangles } = mesh;
    for (let at = 0; at < triangles.length; at += 4) {
      const part = triangles[at + 3];
      if (looks[part]) {
        this.triangle(corners, 4 * triangles[at], 4 * triangles[at + 1], 4 * triangles[at + 2],
          this.looks.length + part, looks[part].inFront ? IN_FRONT : 0);
      }
    }
    this.looks = this.looks.concat(looks);
  }

  /** For each vertex its column, row, depth and brightness. What is far away is darker. */
  project(vertices, camera) {
    const { axes: [right, up, near], centre, extent } = camera;
    const scale = camera.scale(this);
    const lamp = camera.axes.map((axis, index) => times(axis, LIGHT[index])).reduce(plus);
    const reach = most(extent);
    const corners = new Float32Array((vertices.length / 6) * 4);
    for (let from = 0, to = 0; from < vertices.length; from += 6, to += 4) {
      const x = vertices[from] - centre[0];
      const y = vertices[from + 1] - centre[1];
      const z = vertices[from + 2] - centre[2];
      const depth = x * near[0] + y * near[1] + z * near[2];
      const facing = vertices[from + 3] * lamp[0] + vertices[from + 4] * lamp[1] + vertices[from + 5] * lamp[2];
      corners[to] = this.width / 2 + scale * (x * right[0] + y * right[1] + z * right[2]);
      corners[to + 1] = this.height / 2 - scale * (x * up[0] + y * up[1] + z * up[2]);
      corners[to + 2] = depth;
      corners[to + 3] = (0.66 + 0.46 * Math.max(0, facing)) * (0.95 + 0.16 * clamp(depth / reach, -1, 1));
    }
    return corners;
  }

  /** Fills the pixels whose centres lie inside, by their barycentric weights. Triangles that face away are skipped. */
  triangle(corners, a, b, c, look, lift) {
    const ax = corners[a], ay = corners[a + 1];
    const bx = corners[b] - ax, by = corners[b + 1] - ay;
    const cx = corners[c] - ax, cy = corners[c + 1] - ay;
    const area = bx * cy - by * cx;
    if (area >= 0) {
      return;
    }
    const { width, height, depth, light, shown } = this;
    const left = Math.max(0, Math.ceil(ax + Math.min(0, bx, cx) - 0.5));
    const right = Math.min(width - 1, Math.floor(ax + Math.max(0, bx, cx) - 0.5));
    const bottom = Math.min(height - 1, Math.floor(ay + Math.max(0, by, cy) - 0.5));
    for (let row = Math.max(0, Math.ceil(ay + Math.min(0, by, cy) - 0.5)); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const x = column + 0.5 - ax, y = row + 0.5 - ay;
        const ofB = (x * cy - y * cx) / area, ofC = (bx * y - by * x) / area, ofA = 1 - ofB - ofC;
        if (ofA >= 0 && ofB >= 0 && ofC >= 0) {
          const pixel = row * width + column;
          const z = lift + ofA * corners[a + 2] + ofB * corners[b + 2] + ofC * corners[c + 2];
          if (z > depth[pixel]) {
            depth[pixel] = z;
            light[pixel] = ofA * corners[a + 3] + ofB * corners[b + 3] + ofC * corners[c + 3];
            shown[pixel] = look;
          }
        }
      }
    }
  }

  /** The background is clear, so that one picture serves a light page, a dark one and paper. */
  image() {
    const { width, height, depth, light, shown, looks } = this;
    const image = new ImageData(width, height);
    const { data } = image;
    for (let pixel = 0; pixel < shown.length; pixel++) {
      if (shown[pixel] >= 0) {
        const { rgb, opacity } = looks[shown[pixel]];
        const behind = Math.min(depth[pixel - 1], depth[pixel + 1], depth[pixel - width], depth[pixel + width]);
        const brightness = light[pixel] * (depth[pixel] - behind > EDGE ? 0.5 : 1);
        data[4 * pixel] = rgb[0] * brightness;
        data[4 * pixel + 1] = rgb[1] * brightness;
        data[4 * pixel + 2] = rgb[2] * brightness;
        data[4 * pixel + 3] = 255 * opacity;
      }
    }
    return image;
  }

  /** The residue at a pixel, or else the nearest one within `reach` pixels. */
  residueNear(column, row, reach) {
    let [found, nearest] = [undefined, reach * reach + 1];
    for (let y = Math.max(0, row - reach); y <= Math.min(this.height - 1, row + reach); y++) {
      for (let x = Math.max(0, column - reach); x <= Math.min(this.width - 1, column + reach); x++) {
        const [look, squared] = [this.looks[this.shown[y * this.width + x]], (x - column) ** 2 + (y - row) ** 2];
        if (look && squared < nearest) {
          [found, nearest] = [look.residue, squared];
        }
      }
    }
    return found;
  }
}

// From where a model is seen. The projection is parallel.

class Camera {
  /** The model's directions that point right, up and at the viewer. */
  axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
  centre = [0, 0, 0];
  /** Half the width, height and depth of what was framed, in Å. */
  extent = [1, 1, 1];
  zoom = 1;

  /** Turns so that the points hide each other least. `right` is the direction to lay from left to right. */
  face(points, right = widestDirection(points)) {
    const up = widestDirection(points, right);
    this.axes = [right, up, cross(right, up)];
  }

  /** Brings the points to the middle, as large as they fit. */
  frame(points) {
    const margin = 4;
    const ranges = this.axes.map(axis => points.map(point => dot(point, axis))).map(values => [least(values), most(values)]);
    this.centre = ranges.map(([low, high], axis) => times(this.axes[axis], (low + high) / 2)).reduce(plus);
    this.extent = ranges.map(([low, high]) => (high - low) / 2 + margin);
    this.zoom = 1;
  }

  /** Turns the near side to the right and down, by angles in radians. */
  turn(right, down) {
    [right, -down].forEach((angle, axis) => {
      const [across, near] = [this.axes[axis], this.axes[2]];
      this.axes[axis] = plus(times(across, Math.cos(angle)), times(near, Math.sin(angle)));
      this.axes[2] = minus(times(near, Math.cos(angle)), times(across, Math.sin(angle)));
    });
  }

  /** Moves the model to the right and down, in Å. */
  shift(right, down) {
    this.centre = plus(this.centre, minus(times(this.axes[1], down), times(this.axes[0], right)));
  }

  magnify(factor) {
    this.zoom = clamp(this.zoom * factor, 0.2, 40);
  }

  /** Pixels for each Å, in a picture of this size. */
  scale({ width, height }) {
    return (this.zoom * Math.min(width / this.extent[0], height / this.extent[1])) / 2;
  }

  /** The pixel at which a point appears. */
  project(point, picture) {
    const offset = times(minus(point, this.centre), this.scale(picture));
    return [picture.width / 2 + dot(offset, this.axes[0]), picture.height / 2 - dot(offset, this.axes[1])];
  }
}

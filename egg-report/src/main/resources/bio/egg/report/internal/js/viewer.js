// The 3D view: draws a scene on a canvas, and follows the mouse, fingers and keys.

const RADIANS_PER_PIXEL = 0.01;
const ZOOM_STEP = 1.25;

class Viewer {
  camera = new Camera();
  /** `layers` are meshes with their looks, and `labels` have a point `at`, a `text` and a `colour`. */
  scene = { layers: [], labels: [] };
  pointers = new Map();

  /** Both callbacks get a residue, or undefined for the background. */
  constructor(canvas, { onPoint, onChoose }) {
    this.canvas = canvas;
    canvas.onpointerdown = event => {
      canvas.setPointerCapture(event.pointerId);
      this.travelled = this.pointers.size ? Infinity : 0;
      this.pointers.set(event.pointerId, event);
    };
    canvas.onpointermove = event => (this.pointers.has(event.pointerId) ? this.drag(event) : onPoint(this.residueAt(event)));
    canvas.onpointerup = canvas.onpointercancel = event => {
      const clicked = this.pointers.delete(event.pointerId) && event.type === "pointerup" && !this.dragging();
      if (clicked) {
        onChoose(this.residueAt(event));
      }
      this.redraw();
    };
    canvas.onpointerleave = () => onPoint(undefined);
    canvas.onkeydown = event => this.press(event);
    canvas.addEventListener("wheel", event => this.scroll(event), { passive: false });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  show(scene) {
    this.scene = scene;
    this.draw();
  }

  /** A finger never stays quite still, so a short way still counts as a click. */
  dragging() {
    return this.travelled > 5;
  }

  /** One pointer turns, or with Shift moves. Two fingers move and zoom. */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    const other = [...this.pointers.values()].find(pointer => pointer !== last);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    this.pointers.set(event.pointerId, event);
    this.travelled += Math.hypot(right, down);
    if (other) {
      const gap = pointer => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) + 1;
      this.camera.magnify(gap(event) / gap(last));
      this.move(right / 2, down / 2, { shift: true });
    } else if (this.dragging()) {
      this.move(right, down, { shift: event.shiftKey });
    }
  }

  move(right, down, { shift }) {
    if (shift) {
      const scale = this.camera.scale(this.canvas.getBoundingClientRect());
      this.camera.shift(right / scale, down / scale);
    } else {
      this.camera.turn(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
    }
    this.redraw();
  }

  magnify(factor) {
    this.camera.magnify(factor);
    this.redraw();
  }

  /** The wheel scrolls the page until the view has been clicked. A pinch on a touchpad comes with Ctrl. */
  scroll(event) {
    if (event.ctrlKey || document.activeElement === this.canvas) {
      event.preventDefault();
      this.magnify(Math.exp(-event.deltaY / 400));
    }
  }

  press(event) {
    const zoom = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
    if (ARROWS[event.key]) {
      event.preventDefault();
      this.move(...ARROWS[event.key].map(step => 15 * step), { shift: event.shiftKey });
    } else if (zoom && !event.ctrlKey && !event.metaKey) {
      this.magnify(zoom);
    }
  }

  residueAt(event) {
    const { raster, canvas } = this;
    const [x, y] = shareOf(event, canvas);
    const reach = Math.round(((event.pointerType === "touch" ? 14 : 3) * raster.width) / canvas.clientWidth);
    return raster.residueNear(Math.floor(x * raster.width), Math.floor(y * raster.height), reach);
  }

  /** Draws once before the next frame, however many events ask for it. */
  redraw() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  /** At rest it draws twice as finely as the page, which smooths the edges. */
  draw() {
    if (this.canvas.clientWidth > 0) {
      this.raster = this.paint(this.canvas, this.pointers.size && this.dragging() ? 1 : 2);
    }
  }

  /** Draws the view on any canvas, with `fineness` pixels for each of the page's. */
  paint(canvas, fineness) {
    const box = { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
    const raster = new Raster(fineness * box.width, fineness * box.height);
    this.scene.layers.forEach(({ mesh, looks }) => raster.draw(mesh, looks, this.camera));
    const pen = Object.assign(canvas, { width: raster.width, height: raster.height }).getContext("2d");
    pen.putImageData(raster.image(), 0, 0);
    pen.scale(fineness, fineness);
    this.paintLabels(pen, box);
    return raster;
  }

  /** Each label stands at the nearer edge of the view, where it hides least, with a line to its place. */
  paintLabels(pen, box) {
    const [height, gap] = [22, 6];
    const taken = [];
    Object.assign(pen, { font: "600 12px system-ui, sans-serif", textBaseline: "middle", lineWidth: 1.5 });
    for (const { at, text, colour } of this.scene.labels) {
      const [x, y] = this.camera.project(at, box);
      const width = Math.min(pen.measureText(text).width + 2 * gap, box.width / 2 - 2 * gap);
      const onLeft = x < box.width / 2;
      let top = clamp(y - 3 * height, 2 * height, box.height / 2);
      while (taken.some(other => other.onLeft === onLeft && Math.abs(other.top - top) < height + 2)) {
        top += gap;
      }
      taken.push({ onLeft, top });
      const left = onLeft ? gap : box.width - gap - width;
      pen.fillStyle = pen.strokeStyle = colour;
      pen.stroke(new Path2D(`M${onLeft ? left + width : left} ${top + height / 2}L${x} ${y}`));
      pen.beginPath();
      pen.arc(x, y, 3, 0, 2 * Math.PI);
      pen.roundRect(left, top, width, height, 4);
      pen.fill();
      pen.fillStyle = "#fff";
      pen.fillText(text, left + gap, top + height / 2 + 1, width - 2 * gap);
    }
  }
}

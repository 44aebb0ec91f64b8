"use strict";

/** Draws a backbone on a canvas, far segments first. It needs no WebGL. */
class Viewer {
  /** Two CA atoms further apart than this, in angstroms, are not joined. */
  static BREAK = 4.5;

  constructor(canvas, onPoint) {
    this.canvas = canvas;
    this.residues = [];
    canvas.addEventListener("pointerdown", event => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", event => {
      if (event.buttons) {
        this.turn(0, event.movementX / 100);
        this.turn(1, -event.movementY / 100);
        this.draw();
      } else {
        onPoint(this.nearest(event.offsetX, event.offsetY));
      }
    });
    canvas.addEventListener("wheel", event => {
      event.preventDefault();
      this.zoom = Math.min(20, Math.max(0.3, this.zoom * Math.exp(-event.deltaY / 500)));
      this.draw();
    }, { passive: false });
    addEventListener("resize", () => this.draw());
  }

  /** Shows residues, each with a chain and a position `at`, centred. */
  show(residues, colourOf) {
    const centre = [0, 1, 2].map(axis => residues.reduce((sum, r) => sum + r.at[axis], 0) / residues.length);
    this.residues = residues.map(r => ({ ...r, at: r.at.map((value, axis) => value - centre[axis]) }));
    this.radius = this.residues.reduce((most, r) => Math.max(most, Math.hypot(...r.at)), 1);
    this.zoom = 1;
    this.paint(colourOf);
  }

  paint(colourOf) {
    this.residues.forEach(residue => (residue.colour = colourOf(residue)));
    this.draw();
  }

  /** Rotates in the plane of a screen axis and the depth. */
  turn(axis, angle) {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    for (const { at } of this.residues) {
      [at[axis], at[2]] = [cos * at[axis] + sin * at[2], cos * at[2] - sin * at[axis]];
    }
  }

  place(at) {
    const { clientWidth, clientHeight } = this.canvas;
    return [clientWidth / 2 + this.scale * at[0], clientHeight / 2 - this.scale * at[1]];
  }

  nearest(x, y) {
    const near = this.residues.filter(({ screen }) => Math.hypot(screen[0] - x, screen[1] - y) < 8);
    return near.sort((a, b) => b.at[2] - a.at[2])[0];
  }

  draw() {
    const { canvas, residues } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    this.scale = (this.zoom * Math.min(canvas.clientWidth, canvas.clientHeight)) / (2 * this.radius);
    residues.forEach(residue => (residue.screen = this.place(residue.at)));
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineJoin = "round";
    const width = Math.max(1.5, 1.1 * this.scale);
    const farFirst = residues.map((_, index) => index).sort((a, b) => residues[a].at[2] - residues[b].at[2]);
    for (const index of farFirst) {
      const residue = residues[index];
      pen.beginPath();
      pen.moveTo(...Viewer.halfway(residue, residues[index - 1]));
      pen.quadraticCurveTo(...residue.screen, ...Viewer.halfway(residue, residues[index + 1]));
      const haze = 0.3 * (1 - residue.at[2] / this.radius);
      Viewer.stroke(pen, "butt", width + 1.5, "#1c243099");
      Viewer.stroke(pen, "round", width, residue.colour);
      Viewer.stroke(pen, "round", width, `rgba(246, 248, 251, ${haze})`);
    }
  }

  static stroke(pen, lineCap, lineWidth, strokeStyle) {
    Object.assign(pen, { lineCap, lineWidth, strokeStyle }).stroke();
  }

  /** Where a residue's piece of the curve ends, towards a neighbour. */
  static halfway(residue, other) {
    const joined = other?.chain === residue.chain
      && Math.hypot(...residue.at.map((value, axis) => value - other.at[axis])) < Viewer.BREAK;
    return residue.screen.map((value, axis) => (joined ? (value + other.screen[axis]) / 2 : value));
  }
}

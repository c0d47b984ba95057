// A wobble moves a glyph's corners, which a page cannot. A CSS matrix can stretch and shear it,
// so this moves a square of the font's size, and takes the matrix that best fits its corners.
import type { Dialogue } from "./dialogue.js";

export class Warp {
  readonly #size: number;
  readonly #mesh: { rest: Float32Array; vertices: Float32Array; clusters: [number] };

  constructor(fontSize: number) {
    const rest = Float32Array.from([-1, -1, 1, -1, -1, 1, 1, 1], (side) => (side * fontSize) / 2);
    this.#size = fontSize;
    this.#mesh = { rest, vertices: new Float32Array(rest.length), clusters: [0] };
  }

  /** All of a cluster's motion, as a CSS transform about its middle. */
  of(dialogue: Dialogue, cluster: number): string {
    this.#mesh.clusters[0] = cluster;
    dialogue.animate(this.#mesh);
    const { rest, vertices } = this.#mesh;
    let [xx, xy, yx, yy, x, y] = [0, 0, 0, 0, 0, 0];
    for (let at = 0; at < rest.length; at += 2) {
      const [restX = 0, restY = 0] = rest.subarray(at);
      const [movedX = 0, movedY = 0] = vertices.subarray(at);
      xx += movedX * restX;
      xy += movedY * restX;
      yx += movedX * restY;
      yy += movedY * restY;
      x += movedX / 4;
      y += movedY / 4;
    }
    // The library's y is up, and a page's is down.
    const axes = [xx, -xy, -yx, yy].map((sum) => sum / this.#size ** 2);
    return `matrix(${axes},${x},${-y})`;
  }
}

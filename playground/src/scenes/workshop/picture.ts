import { inks } from "../../draw/inks.js";
import { along, Sheet } from "../../draw/sheet.js";
import { type Enemy, FLASH_TICKS, type Flash, placeOf, type Siege } from "./siege.js";
import { BURST_RADIUS, ENEMY, ORBIT_RADIUS, RIM, type Settings, TOWER } from "./spec.js";

const ZERO = { x: 0, y: 0 };
const RIGHT = { x: 1, y: 0 };
const SKINS = [inks.pink, "#ff6a4a", inks.pink, "#f7b9c4"];

export class WorkshopPicture {
  readonly sheet: Sheet;

  constructor(stage: HTMLElement) {
    this.sheet = new Sheet(stage);
  }

  draw(siege: Siege, settings: Settings): void {
    const { sheet } = this;
    sheet.begin("#141932");
    const { width, height } = sheet;
    const scale = Math.min(
      Math.max(width, height) / (2.1 * RIM),
      Math.min(width, height) / (1.3 * RIM),
    );
    sheet.view({ x: width / 2, y: height / 2 }, scale, "up");
    this.#floor(settings);
    for (const flash of siege.flashes) this.#flash(flash, siege.tick, settings);
    siege.enemies.forEach((enemy, index) => {
      this.#enemy(enemy, SKINS[index % SKINS.length] ?? inks.pink);
    });
    const { shot, child, laser } = siege.kinds;
    this.#strokes(siege, laser, inks.mint, true);
    this.#strokes(siege, child, inks.mint, settings.trigger === "rays");
    this.#strokes(siege, shot, inks.gold, false);
    this.#tower(siege);
  }

  #floor({ orbit }: Settings): void {
    const { sheet } = this;
    [inks.ink, "#20284a", "#242c50", "#2a3359"].forEach((fill, ring) => {
      sheet.disc(ZERO, (RIM + 0.6) * (1 - ring / 4), { fill });
    });
    let dots = "";
    for (let y = -RIM; y <= RIM; y++) {
      for (let x = -RIM; x <= RIM; x++) {
        if ((x + y) % 2 === 0 && Math.hypot(x, y) < RIM) dots += `M${x} ${y}h.001`;
      }
    }
    sheet.shape(dots, { stroke: "#4a527c", width: 2 });
    sheet.disc(ZERO, RIM + 0.6, { stroke: inks.gold, width: 2, dash: [2, 9] });
    if (orbit > 0) sheet.disc(ZERO, ORBIT_RADIUS, { stroke: inks.faded, width: 1, dash: [3, 6] });
  }

  /** It grows in from the rim, and looks where it is going. */
  #enemy(enemy: Enemy, fill: string): void {
    const { sheet } = this;
    if (enemy.distance === 0) return;
    const size = ENEMY.radius * Math.min(0.3 + 2 * (RIM - enemy.distance), 1);
    const place = placeOf(enemy);
    sheet.disc(place, size, { fill });
    for (const side of [-1, 1]) {
      const eye = along(place, { x: 0.4 * side, y: 0.15 }, size);
      sheet.disc(eye, 0.33 * size, { fill: inks.card });
      sheet.disc(along(eye, enemy.heading, -0.14 * size), 0.17 * size, { fill: inks.ink });
    }
  }

  #flash({ position, type, tick }: Flash, now: number, { trigger }: Settings): void {
    const age = (now - tick) / FLASH_TICKS;
    const grown = 1 - (1 - age) ** 3;
    if (type === "kill") {
      const style = { stroke: inks.card, width: 3, dash: [1, 8], alpha: 1 - age };
      this.sheet.disc(position, ENEMY.radius * (1 + 1.2 * grown), style);
    } else if (trigger === "burst") {
      const style = { fill: inks.gold, stroke: inks.card, alpha: 0.5 * (1 - age) };
      this.sheet.disc(position, BURST_RADIUS * (0.6 + 0.4 * grown), style);
    }
  }

  /** A beam has a glow and a pale core. A tail thickens towards its head. */
  #strokes({ world }: Siege, kind: number | undefined, colour: string, isBeam: boolean): void {
    const { sheet } = this;
    if (kind === undefined) return;
    const strokes = world.readStrokes(kind).toArray();
    strokes.forEach(({ from, to, radius, phase, progress, projectile }, index) => {
      const width = 2 * radius * sheet.scale;
      if (isBeam) {
        const alpha = phase === "fading" ? 1 - progress : 1;
        sheet.line([from, to], { stroke: colour, width: 3 * width, alpha: 0.25 * alpha });
        sheet.line([from, to], { stroke: colour, width: 1.3 * width, alpha });
        sheet.line([from, to], { stroke: inks.card, width: 0.5 * width, alpha });
        return;
      }
      sheet.line([from, to], { stroke: colour, width: width * (0.25 + 0.7 * progress) });
      const isHead = strokes[index + 1]?.projectile !== projectile;
      if (isHead) sheet.disc(to, radius, { fill: inks.card, stroke: colour });
    });
  }

  #tower({ aimedAt, tick, lastArrival }: Siege): void {
    const { sheet } = this;
    const isHurt = tick - lastArrival < FLASH_TICKS / 2;
    sheet.disc(ZERO, 0.9 * TOWER, {
      fill: inks.ink,
      stroke: isHurt ? inks.red : inks.gold,
      width: 2.5,
    });
    sheet.at(ZERO, aimedAt ?? RIGHT, TOWER, () => {
      if (aimedAt) sheet.box(0, -0.17, 1.25, 0.34, { fill: inks.card }, 0.08);
    });
    sheet.disc(ZERO, 0.45 * TOWER, { fill: inks.gold });
  }
}

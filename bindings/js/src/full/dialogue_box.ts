import { checkKeys, NONE, refuse } from "../core/check.js";
import type { ClusterPose, DialogueError, DialogueOptions } from "../generated/types.js";
import { Dialogue, type NamedEvent } from "./dialogue.js";
import { type Letter, layOut } from "./dialogue_page.js";
import { Warp } from "./dialogue_warp.js";

/** The element gives the markup and the font size. */
export interface DialogueBoxOptions extends Omit<DialogueOptions, "markup" | "fontSize"> {
  /** Called once for each event's tag, even if the line is skipped. */
  onEvent?: (event: NamedEvent) => void;
  /** Called when the whole line shows. */
  onFinished?: () => void;
  /** Called for each broken tag. By default it goes to the console. */
  onError?: (error: DialogueError) => void;
}

const typingKeys = ["seed", "rate", "commaPause", "stopPause", "appear"];
const callbackKeys = ["onEvent", "onFinished", "onError"] as const;

function logError({ line, column, text }: DialogueError): void {
  console.error(`Arcshot dialogue: line ${line}, column ${column}: ${text}`);
}

/** Types tagged text out in an element of a page. Step it each frame. */
export class DialogueBox {
  readonly #element: HTMLElement;
  readonly #options: DialogueBoxOptions;
  #dialogue: Dialogue | undefined;
  #letters: Letter[] = [];
  #warps: (Warp | undefined)[] = [];
  #pose: ClusterPose | undefined;
  #typing = false;

  constructor(element: HTMLElement, options: DialogueBoxOptions = NONE) {
    if (typeof element?.replaceChildren !== "function") refuse(element, "element", "an element");
    checkKeys(options, typingKeys, "options", callbackKeys);
    for (const key of callbackKeys) {
      if (typeof (options[key] ?? logError) !== "function") refuse(options[key], key, "a function");
    }
    this.#element = element;
    this.#options = { ...options };
  }

  /** The last line that was said. */
  get dialogue(): Dialogue | undefined {
    return this.#dialogue;
  }

  /** Whether some of the line has yet to show. */
  get typing(): boolean {
    return this.#typing;
  }

  /** Starts a line in place of the element's content. */
  say(line: string): void {
    const { onEvent, onFinished, onError = logError, ...typing } = this.#options;
    const fontSize = Number.parseFloat(getComputedStyle(this.#element).fontSize) || 16;
    const dialogue = new Dialogue(line, { ...typing, markup: "html", fontSize });
    this.dispose();
    this.#dialogue = dialogue;
    this.#letters = layOut(dialogue, this.#element);
    const warp = new Warp(fontSize);
    this.#warps = this.#letters.map(() => undefined);
    for (const { type, first, last } of dialogue.effects) {
      if (type === "wobble") this.#warps.fill(warp, first, last + 1);
    }
    this.#typing = true;
    this.#draw(dialogue);
    for (const error of dialogue.errors) onError(error);
  }

  step(dt: number): void {
    this.#dialogue?.step(dt);
    this.#update();
  }

  /** Shows the rest of the line at once, and raises the events that are left. */
  skip(): void {
    this.#dialogue?.skip();
    this.#update();
  }

  /** Frees the line. The element keeps what it shows, and the box can say another. */
  dispose(): void {
    this.#dialogue?.dispose();
    this.#dialogue = undefined;
    this.#typing = false;
  }

  #draw(dialogue: Dialogue): void {
    this.#letters.forEach((letter, cluster) => {
      this.#pose = dialogue.pose(cluster, this.#pose);
      letter.show(this.#pose, this.#warps[cluster]?.of(dialogue, cluster));
    });
  }

  #update(): void {
    const playing = this.#dialogue; // a listener may say another
    if (!playing) return;
    this.#draw(playing);
    for (let event = playing.nextEvent(); event; event = playing.nextEvent()) {
      this.#options.onEvent?.(event);
      if (this.#dialogue !== playing) return;
    }
    if (this.#typing && playing.finished) {
      this.#typing = false;
      this.#options.onFinished?.();
    }
  }
}

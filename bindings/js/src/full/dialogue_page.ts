// A dialogue as elements of a page. The writer's text only ever goes into text nodes.
import type { ClusterPose } from "../generated/types.js";
import type { Dialogue } from "./dialogue.js";

/** One cluster. It stays inline, so the browser shapes and wraps the line as it would plain text. */
export class Letter {
  readonly span: HTMLElement;
  readonly #text: string;
  #copy: HTMLElement | undefined;
  #style = "";

  constructor(page: Document, text: string) {
    this.span = page.createElement("span");
    this.span.textContent = this.#text = text;
  }

  /** `warp` is a CSS transform that stands for all of the pose's motion. */
  show({ x, y, scale, opacity, rotation, tinted, colour }: ClusterPose, warp?: string): void {
    const isBent = warp !== undefined || scale !== 1 || rotation !== 0;
    const isTransformed = opacity > 0 && isBent && this.#text !== "\n";
    const style =
      `position:relative;opacity:${opacity};` +
      (warp ? "" : `left:${x}px;top:${-y}px;`) +
      (tinted ? `color:#${colour.toString(16).padStart(6, "0")};` : "") +
      (isTransformed ? "-webkit-text-fill-color:transparent" : "");
    if (style !== this.#style) this.span.style.cssText = this.#style = style;
    if (isTransformed) {
      this.#copy ??= this.#addCopy();
      this.#copy.style.transform = warp ?? `rotate(${-rotation}rad) scale(${scale})`;
    } else {
      this.#copy?.remove();
      this.#copy = undefined;
    }
  }

  // CSS cannot transform an inline box, so a copy is drawn over it for that time.
  #addCopy(): HTMLElement {
    const copy = this.span.ownerDocument.createElement("span");
    copy.textContent = this.#text;
    copy.ariaHidden = "true";
    copy.style.cssText =
      "position:absolute;left:0;top:0;line-height:normal;white-space:pre;text-indent:0;" +
      "user-select:none;-webkit-text-fill-color:currentcolor";
    return this.span.appendChild(copy);
  }
}

/** Replaces an element's content with a dialogue whose markup is "html". */
export function layOut(dialogue: Dialogue, element: HTMLElement): Letter[] {
  const page = element.ownerDocument;
  const line = page.createElement("span");
  line.style.whiteSpace = "pre-wrap";
  const open = [line];
  let written = 0;
  const letters = dialogue.clusters.map(({ start, end, markupStart, markupEnd }) => {
    // Between two clusters there are only the few harmless tags that the library passes on.
    const tags = dialogue.markup.slice(written, markupStart).toLowerCase();
    for (const [, closes, name = ""] of tags.matchAll(/<(\/?)(\w+)/g)) {
      const depth = open.findLastIndex(({ localName }) => localName === name);
      if (!closes) open.push((open.at(-1) ?? line).appendChild(page.createElement(name)));
      else if (depth > 0) open.length = depth;
    }
    written = markupEnd;
    const letter = new Letter(page, dialogue.text.slice(start, end));
    open.at(-1)?.append(letter.span);
    return letter;
  });
  element.replaceChildren(line);
  return letters;
}

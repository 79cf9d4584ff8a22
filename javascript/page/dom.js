// Small helpers for the document. Text from the game only ever becomes `textContent`.

/** @type {(id: string) => any} */
export const byId = id => document.getElementById(id);

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} [colour] becomes the style sheet's `--colour`
 */
export function element(tag, text, colour) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  if (colour) made.style.setProperty('--colour', colour);
  return made;
}

/**
 * A row of a `.bars` grid: a name, a figure, a bar and a remark.
 * @type {(cells: [name: string, figure: string, remark: string], percent: number, colour: string) => HTMLElement[]}
 */
export function barRow([name, figure, remark], percent, colour) {
  const bar = element('i', '', colour);
  bar.style.setProperty('--share', `${percent}%`);
  return [element('b', name, colour), element('data', figure), bar, element('small', remark)];
}

/**
 * Leaves text that has not changed alone, so that it stays selected.
 * @type {(id: string, text: string) => void}
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Fills an element afresh only when `key` differs, since a click needs its target to outlive a frame.
 * @type {(id: string, key: unknown, children: () => Node[]) => void}
 */
export function fill(id, key, children) {
  const [parent, text] = [byId(id), JSON.stringify(key)];
  if (parent.filledFor === text) return;
  parent.filledFor = text;
  parent.replaceChildren(...children());
}

/**
 * Clears a canvas, at the screen's own resolution, for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { imageSmoothingEnabled: false, textAlign: 'center', textBaseline: 'middle' });
  return { pen, width, height };
}

/**
 * Asks the host tool for something. A failure shows as the feed's own.
 * @param {object} wish
 */
export function wish(wish) {
  if (!document.body.classList.contains('ended')) fetch('wish', { method: 'POST', body: JSON.stringify(wish) }).catch(() => {});
}

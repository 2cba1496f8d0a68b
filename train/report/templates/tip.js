// The card that says what is at a place on the map. What it is given is only ever shown as text.
class Tip {
  constructor(element, view) {
    Object.assign(this, { element, view, said: "" });
  }

  // `entries` each have a title, a text or both; with none, the card is put away.
  show(entries, left, top) {
    const { element, view } = this, { style } = element;
    element.hidden = !entries || left < 0 || left > view.width || top < 0 || top > view.height;
    if (element.hidden) return;
    const said = JSON.stringify(entries.map(({ title, text }) => [title, text]));
    if (said !== this.said) element.replaceChildren(...entries.map(Tip.paragraph)); // or it is read out again
    this.said = said;
    style.left = 0; // so that it is measured with room to spread
    const { offsetWidth: width, offsetHeight: height } = element;
    const below = top + 18 + height <= view.height || top - 18 - height < 0;
    style.left = `${Math.max(0, Math.min(left + 14, view.width - width - 2))}px`;
    style.top = `${below ? top + 18 : top - 18 - height}px`;
  }

  static paragraph({ title, text }) {
    const paragraph = document.createElement("p");
    if (title) paragraph.append(Object.assign(document.createElement("b"), { textContent: title }), " ");
    paragraph.append(text ?? "");
    return paragraph;
  }
}

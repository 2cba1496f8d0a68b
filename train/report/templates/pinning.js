// Keeps a map that is pinned over its questions from hiding what a link or the keyboard lands on.
class Pinning {
  constructor(body, map) {
    Object.assign(this, { body, map, questions: body.querySelector(".questions") });
    this.measure();
    new ResizeObserver(() => this.measure()).observe(map);
    // Not after a press of the mouse, since the page would move from under the click.
    this.questions.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && this.uncover(target));
    addEventListener("hashchange", () => this.uncoverTarget());
    addEventListener("load", () => this.uncoverTarget());
  }

  get covers() {
    return this.body.classList.contains("wide") && getComputedStyle(this.map).position === "sticky";
  }

  measure() {
    this.body.style.setProperty("--covered", `${this.covers ? this.map.offsetHeight + 8 : 0}px`);
  }

  uncover(element) {
    const { top, bottom } = element.getBoundingClientRect(), edge = this.map.offsetHeight + 8;
    if (this.covers && top < edge && bottom > 0) scrollBy(0, top - edge);
  }

  uncoverTarget() {
    const target = this.questions.querySelector(":target");
    if (target) this.uncover(target);
  }
}

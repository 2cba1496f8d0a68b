// Asks for each new state as soon as it has the last, and shows it.
"use strict";

const STAGES = ["preview", "quick", "full", "edits", "done"];
const RETRY_MS = 1000;
const byId = id => document.getElementById(id);
let shown = {}; // the address of each file

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

// What is of an earlier save stays on show, dimmed, until its successor is ready.
function showFile(name, file, holder, save) {
  holder.hidden = !file;
  holder.classList.toggle("stale", file?.save !== save);
  const address = file && `${name}?${file.version}`;
  if (address && shown[name] !== address) byId(name).src = shown[name] = address;
}

function showVerdict(state) {
  byId("verdict").hidden = !state.answered;
  byId("verdict").classList.toggle("stale", state.answered !== state.save);
  const kind = state.is_quick ? "Quick verdict, which may miss things," : "Full playtest";
  byId("source").textContent = `${kind} of save ${state.answered}`;
  byId("answers").replaceChildren(...state.answers.map(({ question, short, detail, tone }) =>
    element("a", tone, element("span", "", question), element("b", "", short), element("small", "", detail))));
  byId("advice").replaceChildren(...state.advice.map(text => element("li", "", text)));
  byId("changed").hidden = !state.changes.length;
  byId("since").textContent = `Since save ${state.since}`;
  byId("changes").replaceChildren(...state.changes.map(({ text, tone }) => element("li", tone, text)));
}

function show(state) {
  const reached = STAGES.indexOf(state.stage);
  document.title = `${state.error ? "✗" : state.stage === "done" ? "✓" : "…"} ${state.level}`;
  byId("level").textContent = state.level;
  byId("status").textContent = `save ${state.save}, at ${state.saved_at}`;
  [...byId("stages").children].forEach((item, place) => {
    item.className = place < reached ? "done" : place === reached ? "busy" : "";
  });
  byId("mistake").hidden = !state.error;
  byId("error").textContent = state.error;
  if (state.error) scrollTo(0, 0);
  showFile("preview", state.preview, byId("picture"), state.save);
  showFile("report", state.report, byId("report"), state.save);
  showVerdict(state);
}

async function follow() {
  let version = "";
  for (;;) {
    try {
      const state = await (await fetch(`state?${version}`)).json();
      if (state.version !== version) show(state);
      version = state.version;
    } catch {
      byId("status").textContent = "watch has stopped";
      version = "";
      shown = {}; // another run numbers its files afresh
      await new Promise(wake => setTimeout(wake, RETRY_MS));
    }
  }
}

follow();

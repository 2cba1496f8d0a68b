// Lists the text on a page that lies over other text, or is cut off by a box or the window's edge.
() => {
  const faults = [], lines = [], width = document.documentElement.clientWidth;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
  for (let node; (node = walker.nextNode()); ) {
    const text = node.data.trim().slice(0, 40), parent = node.parentElement;
    if (!text || !parent.checkVisibility() || parent.closest("select")) continue;
    range.selectNodeContents(node);
    for (const box of range.getClientRects()) {
      if (box.width < 1) continue;
      lines.push({ node, text, box });
      if (box.left < 0 || box.right > width + 0.5) faults.push(`off the page: ${text}`);
      for (let frame = parent; frame !== document.body; frame = frame.parentElement) {
        if (getComputedStyle(frame).overflowX === "visible") continue;
        const edge = frame.getBoundingClientRect();
        const beyond = Math.max(edge.left - box.left, box.right - edge.right, edge.top - box.top, box.bottom - edge.bottom);
        if (beyond > 1) faults.push(`cut off: ${text}`);
      }
    }
  }
  lines.sort((a, b) => a.box.top - b.box.top);
  lines.forEach((one, place) => {
    // A line's box is taller than its letters.
    for (let next = place + 1, other; (other = lines[next++]) && other.box.top < one.box.bottom - 0.25 * one.box.height; ) {
      const shared = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      if (shared > 1 && one.node !== other.node) faults.push(`"${one.text}" lies over "${other.text}"`);
    }
  });
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  return faults;
}

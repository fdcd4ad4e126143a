// Pages for the tests and the benchmark.

/** Every tenth comment is toxic, and no two are the same. */
export function thread(count) {
  const comment = (index) =>
    index % 10 === 3
      ? `Only an idiot would believe point ${index}.`
      : `I read section ${index} again, and the figures there seem right to me.`;
  return Array.from(
    { length: count },
    (_, index) =>
      `<article id="c${index}"><header><b>reader_${index % 97}</b> <time>${index % 23} h</time></header><p>${comment(index)}</p></article>`,
  ).join("");
}

export const chatPage = '<div id="chat" role="log" style="height: 500px; overflow: auto"></div>';

/**
 * Runs in the page: 50 messages a second into 40 recycled rows. Just before each paint, it looks for an
 * insult on the screen that no cover lies over.
 */
export async function runChat(count) {
  const chat = document.querySelector("#chat");
  const emote = '<div style="display: inline-block"><div><img width="18" height="18" alt=""></div></div>';
  const outcome = { frames: 0, exposed: 0, covered: 0, longestPendingMs: 0 };
  const under = (name, node, offset) =>
    [...(CSS.highlights.get(name) ?? [])].some((range) => range.isPointInRange(node, offset));

  const arrivals = new WeakMap();
  const look = () => {
    outcome.frames++;
    for (const row of chat.children) {
      const node = row.lastChild.firstChild;
      const offset = node.data.indexOf("idiot") + 2;
      if (offset < 2) continue;
      if (under("barb-cover", node, offset)) outcome.covered++;
      else if (!under("barb-pending", node, offset)) outcome.exposed++;
      else
        outcome.longestPendingMs = Math.max(outcome.longestPendingMs, performance.now() - arrivals.get(row));
    }
    frame = requestAnimationFrame(look);
  };
  let frame = requestAnimationFrame(look);

  const started = performance.now();
  for (let index = 0; index < count; index++) {
    await new Promise((resolve) => setTimeout(resolve, started + index * 20 - performance.now()));
    const row = chat.children.length < 40 ? document.createElement("div") : chat.firstChild;
    if (!row.firstChild) row.innerHTML = `<b>viewer_${index}</b>: <span>look </span>${emote}<span> </span>`;
    row.lastChild.firstChild.data =
      index % 5 ? ` good round number ${index}` : ` you are an idiot, round ${index}`;
    arrivals.set(row, performance.now());
    chat.append(row);
    chat.scrollTop = chat.scrollHeight;
  }
  cancelAnimationFrame(frame);
  return outcome;
}

// Only one page of ids and one document are ever in the DOM, however many there are.
const PAGE_SIZE = 50;
const [HIT, MISSED, WRONG] = [1, 2, 4];

function startBrowser(root, { documents, systems, causes }) {
  const part = (selector) => root.querySelector(selector);
  const state = { matches: [], first: 0, document: 0, system: 0 };

  const tabs = systems.map((_, at) =>
    button([], () => {
      state.system = at;
      showDocument();
      if (part(".order").value === "0") showPage();
      else findMatches();
    }),
  );
  replaceContent(part(".system-tabs"), tabs);

  function findMatches() {
    const query = part("input").value.trim().toLowerCase();
    const holdsQuery = (text) => text.toLowerCase().includes(query);
    const direction = Number(part(".order").value);
    const scores = systems[state.system].byDocument;
    state.matches = [...documents.keys()]
      .filter((at) => !query || holdsQuery(documents[at].id) || holdsQuery(documents[at].text))
      .sort((a, b) => direction * (scores[a] - scores[b]));
    turnTo(0);
  }

  function turnTo(first) {
    state.first = first;
    showPage();
    part(".documents").scrollTop = 0;
  }

  function showPage() {
    const { matches, first } = state;
    const page = matches.slice(first, first + PAGE_SIZE);
    const buttons = page.map((at) => {
      const score = threePlaces(systems[state.system].byDocument[at]);
      const label = [element("span", {}, [documents[at].id]), element("small", {}, [score])];
      const choose = () => {
        state.document = at;
        press(buttons, page.indexOf(at));
        showDocument();
        part(".text").scrollTop = 0;
      };
      return button(label, choose);
    });
    press(buttons, page.indexOf(state.document));
    replaceContent(part(".documents"), buttons.map((node) => element("li", {}, [node])));
    const total = matches.length.toLocaleString("en");
    part(".range").textContent = page.length ? `${first + 1}–${first + page.length} of ${total}` : "No match";
    part(".previous").disabled = first === 0;
    part(".next").disabled = first + PAGE_SIZE >= matches.length;
  }

  function showDocument() {
    const { id, text, gold, phrases, tops, outcomes } = documents[state.document];
    const top = tops[state.system].map((number) => phrases[number]);
    const fates = outcomes[state.system].map(([cause, rank]) => [...causes[cause], rank]);
    const hitRanks = new Set(fates.filter(([cause]) => cause === "hit").map((fate) => fate[2]));
    const topMarks = top.map((entry, at) => [entry, hitRanks.has(at + 1) ? HIT : WRONG]);
    const goldMarks = gold.map((entry, at) => [entry, fates[at][0] === "hit" ? HIT : MISSED]);

    part(".document-id").textContent = id;
    tabs.forEach((tab, at) => {
      tab.textContent = `${systems[at].name} ${threePlaces(systems[at].byDocument[state.document])}`;
    });
    press(tabs, state.system);
    const marked = text ? highlight(text, [...topMarks, ...goldMarks]) : ["The dataset holds no text."];
    replaceContent(part(".text"), marked);
    replaceContent(part(".predicted"), topMarks.map(([[phrase], kind]) => element("li", {}, [mark(phrase, kind)])));
    replaceContent(
      part(".gold"),
      goldMarks.map(([[phrase], kind], at) =>
        element("li", {}, [mark(phrase, kind), " ", element("small", {}, [describe(fates[at], top)])]),
      ),
    );
  }

  part("input").addEventListener("input", findMatches);
  part(".order").addEventListener("change", findMatches);
  part(".previous").addEventListener("click", () => turnTo(state.first - PAGE_SIZE));
  part(".next").addEventListener("click", () => turnTo(state.first + PAGE_SIZE));
  findMatches();
  showDocument();
}

function press(buttons, chosen) {
  buttons.forEach((node, at) => node.setAttribute("aria-pressed", at === chosen));
}

function describe([cause, words, rank], top) {
  if (cause === "overlapped") return `overlapped by “${top[rank - 1][0]}”`;
  if (cause === "hit") return `hit at rank ${rank}`;
  return rank ? `${words} (at ${rank})` : words;
}

// Where marks overlap, a hit hides the others; a missed phrase can be underlined as wrong too.
function mark(text, kinds) {
  const names = kinds & HIT ? ["hit"] : [kinds & MISSED && "missed", kinds & WRONG && "wrong"];
  return element("mark", { class: names.filter(Boolean).join(" ") }, [text]);
}

// Each entry is [phrase, start, end, start, end, ...], with offsets in code points.
function highlight(text, marks) {
  const characters = Array.from(text);
  const kinds = new Uint8Array(characters.length);
  for (const [entry, kind] of marks) {
    for (let span = 1; span < entry.length; span += 2) {
      for (let at = entry[span]; at < entry[span + 1]; at++) {
        kinds[at] = (kinds[at] | kind) & HIT || kinds[at] | kind;
      }
    }
  }
  const nodes = [];
  for (let start = 0, end = 1; start < characters.length; end++) {
    if (kinds[end] === kinds[start]) continue;
    const piece = characters.slice(start, end).join("");
    nodes.push(kinds[start] ? mark(piece, kinds[start]) : piece);
    start = end;
  }
  return nodes;
}

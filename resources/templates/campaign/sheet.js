// The sheet on which one order is filled in.
const LONGEST_LIST = 16;

const amounts = (stock) => [...stock].map(([currency, amount]) => `${amount} ${currency}`).join(", ");
const currencies = new Set(choices.flatMap(blanksOf).flatMap((blank) => blank.picks ?? [])
  .filter((pick) => pick.price).map((pick) => pick.currency));

function leftText(given) {
  const left = [...stockAfter(given)].filter(([currency]) => currencies.has(currency));
  return left.length ? words.left.replace("{stock}", () => amounts(left)) : "";
}

// What tells a choice from others of its kind.
function subjectOf(choice, alike) {
  const isShared = (piece) => alike.every((other) => other.pieces.includes(piece));
  return choice.pieces.filter((piece) => !piece.key && !isShared(piece)).join(" ") || choice.title;
}

function list(titles, chosen, choose, name) {
  const options = titles.map((title, at) => made("option", { selected: at === chosen }, title));
  return made("select", { ariaLabel: name, onchange: (event) => choose(event.target.selectedIndex) }, ...options);
}

function counter(pick, counts, at, most, changed, followers) {
  const set = (count) => {
    counts[at] = within(0, Math.floor(count) || 0, most());
    changed();
  };
  const field = made("input", { type: "number", inputMode: "numeric", ariaLabel: pick.title, onchange: () => set(field.value) });
  const fewer = button("−", () => set(counts[at] - 1), { ariaLabel: `${words.fewer}: ${pick.title}` });
  const more = button("+", () => set(counts[at] + 1), { ariaLabel: `${words.one_more}: ${pick.title}` });
  followers.push(() => {
    field.value = counts[at];
    fewer.disabled = !counts[at];
    more.disabled = counts[at] >= most();
  });
  const price = pick.price ? `${pick.price} ${pick.currency}` : `${pick.most ?? 0} ×`;
  const facts = made("span", {}, pick.title, " · ", made("b", {}, price), pick.price && small(pick.hint));
  return made("div", { className: "row" }, facts, fewer, field, more);
}

function fieldFor(blank, order, others, changed, followers) {
  const { key, kind, title, picks = [] } = blank;
  const set = (value) => {
    order.values[key] = value;
    changed();
  };
  const row = (input, text, hint) => made("label", { className: "row" }, made("input", input), made("span", {}, text, small(hint)));
  const value = order.values[key];
  let content;
  if (kind === "switch") {
    return row({ type: "checkbox", checked: value, onchange: (event) => set(event.target.checked) }, title, blank.hint);
  } else if (kind === "counts") {
    content = picks.map((pick, at) => counter(pick, value, at, () => mostOf(pick, order, others), changed, followers));
    if (blank.optional) content.unshift(paragraph(words.all_units, "muted"));
  } else if (kind === "choice" && picks.length <= LONGEST_LIST) {
    content = picks.map((pick, at) => row({ type: "radio", name: key, checked: at === value, onchange: () => set(at) }, pick.title, pick.hint));
  } else if (kind === "choice") {
    const hint = made("p", { className: "muted" });
    followers.push(() => fill(hint, picks[order.values[key]].hint));
    content = [list(picks.map((pick) => pick.title), value, set, title), hint];
  } else if (kind === "number") {
    const [min, max] = [blank.least ?? 0, blank.most || 1e6];
    const oninput = (event) => set(within(min, Math.floor(event.target.value) || 0, max));
    content = [made("input", { type: "number", inputMode: "numeric", ariaLabel: title, min, max, value, oninput })];
  } else {
    content = [made("textarea", { rows: 2, ariaLabel: title, value, oninput: (event) => set(event.target.value) })];
  }
  return made("fieldset", {}, made("legend", {}, title), paragraph(blank.hint, "muted"), ...content);
}

// `alike` are the choices among which the player may change, and `instead` is the order to replace.
function openSheet(start, alike = [], instead = null) {
  const order = { choice: start.choice, values: JSON.parse(JSON.stringify(start.values)) };
  const { choice } = order;
  const [sheet, others, followers] = [part("sheet"), orders.filter((other) => other !== instead), []];
  const changed = () => followers.forEach((follow) => follow());
  const [line, left] = [made("p", {}), made("p", { className: "muted" })];
  const accept = button(instead ? words.keep : words.add, () => {
    sheet.close();
    armed = null;
    give(order, instead);
  }, { className: "main" });
  followers.push(() => {
    line.textContent = lineOf(order);
    left.textContent = countsOf(order).some(([pick]) => pick.price) ? leftText([...others, order]) : "";
    accept.disabled = !isComplete(order) || countsOf(order).some(([pick, count]) => count > mostOf(pick, order, others));
  });
  const change = (at) => openSheet(newOrder(alike[at]), alike);
  const where = alike.length > 1 && made("fieldset", {}, made("legend", {}, words.where),
    list(alike.map((each) => subjectOf(each, alike)), alike.indexOf(choice), change, words.where));
  fill(
    sheet,
    made("h2", { id: "sheet-title", tabIndex: -1, autofocus: true }, choice.title),
    paragraph(choice.hint, "muted"),
    where,
    ...blanksOf(choice).map((blank) => fieldFor(blank, order, others, changed, followers)),
    made("footer", {}, line, left, buttons(button(words.cancel, () => sheet.close()), accept)),
  );
  changed();
  if (!sheet.open) sheet.showModal();
}

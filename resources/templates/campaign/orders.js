// The orders that the player has given. An order is a choice, with a value for each of its blanks.
const unpacked = (value) => Array.isArray(value) ? value.map(unpacked) : packed[value?.part] ?? value;
for (const each of packed) for (const key in each) each[key] = unpacked(each[key]);
const round = packed[packed.length - 1];
const choices = round?.choices ?? [];
const phases = new Map(round?.phases);
const STORE = `Heerbann ${round?.mark} ${round?.heading}`;
let orders = [];

const blanksOf = (choice) => choice.pieces.filter((piece) => piece.key);
const goalsOf = (choice) => choice.force && blanksOf(choice).find((blank) => blank.picks?.[0]?.province);
const goalOf = ({ choice, values }) => goalsOf(choice) && goalsOf(choice).picks[values[goalsOf(choice).key]];
const turnOf = (choice) => [...phases.keys()].indexOf(choice.phase);
const secondMarches = (choice) => (goalsOf(choice)?.picks ?? []).flatMap((pick) => pick.then ?? []);
const everyChoice = [...choices, ...choices.flatMap(secondMarches)];

function newOrder(choice, given = {}) {
  const start = (blank) => blank.kind === "counts" ? (blank.picks ?? []).map((pick) => pick.start ?? 0) : blank.start ?? "";
  return { choice, values: { ...Object.fromEntries(blanksOf(choice).map((blank) => [blank.key, start(blank)])), ...given } };
}

// The words of a blank, or null while it is empty. `Blank.write` in Python is the model.
function wordsOf(blank, value) {
  if (blank.kind === "choice") return blank.picks?.[value]?.word || null;
  if (blank.kind === "number") return value || !blank.optional ? String(value || 0) : null;
  if (blank.kind === "switch") return value ? "" : null;
  if (blank.kind === "code") return value.replace(/\s/g, "") || null;
  if (blank.kind === "text") return value.trim() ? `"${value.trim().split(/\s*[\n\r\u2028\u2029]\s*/).join(" ¶ ")}"` : null;
  const counted = (pick, at) => value[at] ? `${value[at]} ${value[at] > 1 ? pick.plural : pick.word}` : [];
  return (blank.picks ?? []).flatMap(counted).join(", ") || null;
}

function lineOf({ choice, values }) {
  return choice.pieces.map((piece) => {
    const said = piece.key ? wordsOf(piece, values[piece.key]) : piece;
    if (!piece.key || (said === null && piece.optional)) return said ?? "";
    return piece.before + (said ?? "…") + piece.after;
  }).join("");
}

const isComplete = ({ choice, values }) =>
  blanksOf(choice).every((blank) => blank.optional || wordsOf(blank, values[blank.key]) !== null);

// Each pick that the order counts, with its number.
const countsOf = ({ choice, values }) => blanksOf(choice).filter((blank) => blank.kind === "counts")
  .flatMap((blank) => (blank.picks ?? []).map((pick, at) => [pick, values[blank.key][at]]));

// Whether the order says where a whole force goes, or that it stays.
const takesForce = (order) => Boolean(order.choice.force)
  && (goalOf(order) ? countsOf(order).every(([, count]) => !count) : !blanksOf(order.choice).length);

function stockAfter(given) {
  const stock = new Map(round.stock);
  for (const [pick, count] of given.flatMap(countsOf)) {
    if (pick.price && stock.has(pick.currency)) stock.set(pick.currency, stock.get(pick.currency) - count * pick.price);
  }
  return stock;
}

// How many of a pick an order may count, beside the other orders.
function mostOf(pick, order, others) {
  const alike = others.filter((other) => other.choice === order.choice).flatMap(countsOf);
  const free = alike.reduce((left, [each, count]) => left - (each === pick) * count, pick.most ?? 0);
  const own = countsOf(order).find(([each]) => each === pick)[1];
  const left = stockAfter([...others, order]).get(pick.currency);
  return Math.max(0, pick.price && left !== undefined ? Math.min(free, own + Math.floor(left / pick.price)) : free);
}

// A force that has marched goes on from its goal, and no longer from where it stood.
function onOffer() {
  const hasLeft = (choice) => goalsOf(choice) && orders.some((order) =>
    order.choice.force === choice.force && turnOf(order.choice) < turnOf(choice) && goalOf(order) && takesForce(order));
  return [...new Set([...choices.filter((choice) => !hasLeft(choice)), ...orders.flatMap((order) => goalOf(order)?.then ?? [])])];
}

function replaces(order, old) {
  const [ours, theirs] = [order.choice, old.choice];
  if (ours.once && ours.kind === theirs.kind && ours.force === theirs.force) return true;
  if (takesForce(order) && takesForce(old)) return ours.force === theirs.force && ours.phase === theirs.phase;
  return !countsOf(order).length && lineOf(order) === lineOf(old);
}

function setOrders(given) {
  // A part of a force must leave before the rest does.
  const place = (order) => 2 * turnOf(order.choice) + takesForce(order);
  orders = [...given].sort((one, other) => place(one) - place(other));
  const offered = onOffer();
  orders = orders.filter((order) => offered.includes(order.choice));
  const kept = orders.map((order) => [everyChoice.indexOf(order.choice), order.values, lineOf(order)]);
  // A browser may deny a file either of the two.
  attempt(() => localStorage.setItem(STORE, JSON.stringify(kept)));
  attempt(() => history.replaceState(kept, ""));
  showOrders();
}

function give(order, instead) {
  setOrders([...orders.filter((old) => old !== instead && !replaces(order, old)), order]);
}

const takeBack = (order) => setOrders(orders.filter((other) => other !== order));
const message = () => [round.heading, ...orders.map(lineOf), round.mark].join("\n");

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// The orders from before a reload. On a newer page of the round, only those that still say the same.
function keptOrders() {
  const kept = attempt(() => JSON.parse(localStorage.getItem(STORE))) ?? history.state ?? [];
  return kept.flatMap(([at, values, line]) => {
    const fits = (choice) => attempt(() => lineOf({ choice, values })) === line;
    const choice = [everyChoice[at], ...everyChoice].find(fits);
    return choice ? { choice, values } : [];
  });
}

// Keeps the page in step with the orders, and with the province that was tapped.
let tapped = null;
// The march whose goals are marked on the map.
let armed = null;

const goalIds = () => armed ? goalsOf(armed).picks.map((pick) => pick.province) : [];
const marchesFrom = (id) => onOffer().filter((choice) => goalsOf(choice) && choice.province === id);
const isOrdered = (choice) => orders.some((order) => order.choice === choice && takesForce(order));
// The button of a march whose goal is tapped, and that is not yet an order.
const confirming = () => part("place").querySelector("button.main");
const isFromGoal = (choice) => !choices.includes(choice);

function titleOf(choice) {
  const isLater = goalsOf(choice) && choices.some((other) => other.force === choice.force && goalsOf(other) && turnOf(other) < turnOf(choice));
  return isLater || isFromGoal(choice) ? `${phases.get(choice.phase)} · ${choice.title}` : choice.title;
}

function offer(choice) {
  if (blanksOf(choice).length) openSheet(newOrder(choice));
  else give(newOrder(choice));
}

function tapProvince(id) {
  if (!goalIds().includes(id)) {
    const marches = id === tapped && armed ? [] : marchesFrom(id);
    armed = marches.find((choice) => !isOrdered(choice)) ?? marches[0];
    bringIntoView(goalIds());
  }
  tapped = id;
  showPlace();
  confirming()?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function arm(choice) {
  [armed, tapped] = [choice, choice.province];
  bringIntoView(goalIds());
  showPlace();
}

// The armed march to the tapped province, to be confirmed.
function marchHere(at) {
  const order = newOrder(armed, { [goalsOf(armed).key]: at });
  const confirm = () => {
    armed = null;
    give(order);
  };
  const more = blanksOf(armed).length > 1 && button(words.more, () => openSheet(order));
  return [
    paragraph(goalOf(order).hint),
    buttons(button(lineOf(order), confirm, { className: "main" }), more, button(words.cancel, () => {
      armed = null;
      tapProvince(tapped);
    })),
  ];
}

// The order for that province, if a province is all that the choice asks for.
function aimedAt(choice, id) {
  const [blank, ...others] = blanksOf(choice);
  const at = blank?.picks?.findIndex((pick) => pick.province === id);
  return at >= 0 && !others.length ? newOrder(choice, { [blank.key]: at }) : [];
}

function showPlace() {
  const province = provinces[tapped];
  mark(tapped, goalIds(), armed?.province);
  // The buttons would cover goals.
  part("zooming").hidden = Boolean(armed);
  if (!province) {
    const advice = choices.some(goalsOf) ? `${words.tap_force} ${words.tap_province}` : words.tap_province;
    return fill(part("place"), paragraph(advice, "muted"));
  }
  const goal = goalIds().indexOf(tapped);
  const here = onOffer().filter((choice) => choice.province === tapped && choice !== armed);
  const offers = here.map((choice) => button(titleOf(choice), () => (goalsOf(choice) ? arm : offer)(choice)));
  const aimed = choices.filter((choice) => !choice.force).flatMap((choice) => aimedAt(choice, tapped));
  offers.push(...aimed.map((order) => button(lineOf(order), () => give(order))));
  const given = orders.filter((order) => order.choice.province === tapped || goalOf(order)?.province === tapped);
  fill(
    part("place"),
    made("h3", {}, province.title),
    ...goal >= 0 ? marchHere(goal) : [armed && made("p", {}, made("b", {}, `${titleOf(armed)}. `), words.tap_goal)],
    ...province.forces.flatMap(([force, list]) =>
      [paragraph(force), list && made("details", {}, made("summary", {}, words.army_list), made("pre", {}, list))]),
    paragraph(province.facts.join(" · "), "muted"),
    ...goal >= 0 ? [] : [...given.map(orderRow), buttons(...offers)],
  );
  if (round) showSendButton();
}

function showSendButton() {
  part("send").textContent = confirming() ? words.add : orders.length ? words.send : words.give_orders;
}

function goOn() {
  if (confirming()) confirming().click();
  else part(orders.length ? "sending" : "ordering").scrollIntoView({ behavior: "smooth" });
}

function orderRow(order) {
  const change = button(lineOf(order), () => openSheet(order, [], order));
  return made("div", { className: "order" }, change, button(words.take_back, () => takeBack(order)));
}

function showOffers() {
  const offered = onOffer();
  fill(part("offers"), ...[...phases].flatMap(([phase, title]) => {
    const kinds = new Map();
    for (const choice of offered.filter((each) => each.phase === phase)) {
      const key = goalsOf(choice) ? choice : `${choice.kind} ${choice.title}`;
      kinds.set(key, [...kinds.get(key) ?? [], choice]);
    }
    const offers = [...kinds.values()].map((alike) => {
      const [first] = alike;
      const isPlain = alike.length === 1 && !blanksOf(first).length;
      const opener = button(first.title, () => isPlain ? offer(first) : openSheet(newOrder(first), alike));
      opener.append(first.force && alike.length === 1 && small(provinces[first.province]?.title) || "");
      return opener;
    });
    return offers.length ? [made("h3", {}, title), buttons(...offers)] : [];
  }));
}

function showForces() {
  for (const card of document.querySelectorAll(".force")) {
    const own = onOffer().filter((choice) => choice.force === card.dataset.force);
    const given = orders.filter((order) => order.choice.force === card.dataset.force);
    const name = card.querySelector("b").textContent;
    const offers = [...own.filter(goalsOf).slice(0, 1), ...own.filter((choice) => !goalsOf(choice))]
      .map((choice) => button(choice.title.replace(`: ${name}`, ""), () => offer(choice)));
    fill(card.lastElementChild, ...given.map(orderRow), buttons(...offers));
  }
}

function showOrders() {
  if (!onOffer().includes(armed)) armed = null;
  showOffers();
  showForces();
  showPlace();
  drawArrows(orders.filter(goalOf).map((order) => [order.choice.province, goalOf(order).province]));
  fill(part("given"), ...orders.map(orderRow), !orders.length && paragraph(words.no_orders, "muted"));
  fill(part("sum"), made("b", {}, `${words.orders}: ${orders.length}`), leftText(orders));
  showSendButton();
  part("message").textContent = message();
  part("copied").textContent = "";
}

async function copyMessage() {
  getSelection().selectAllChildren(part("message"));
  // The clipboard's API is missing where a page is opened from a messenger's files.
  const isCopied = document.execCommand("copy")
    || await navigator.clipboard?.writeText(message()).then(() => true, () => false);
  part("copied").textContent = isCopied ? words.copied : words.copy_by_hand;
}

if (round) {
  part("typing").open = false;
  part("copy").onclick = copyMessage;
  part("share").hidden = !navigator.share;
  part("share").onclick = () => navigator.share({ text: message() }).catch((error) => error.name === "AbortError" || copyMessage());
  part("send").onclick = goOn;
  setOrders(keptOrders());
} else {
  showPlace();
}

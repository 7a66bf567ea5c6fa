// Uses each player's page as a player would, and leaves what was seen in the title.
const seen = {};

function phone(frame) {
  const page = frame.contentDocument;
  const find = (selector) => page.querySelector(selector);
  const named = (text, within) => [...find(within).querySelectorAll("button")]
    .find((button) => (button.ariaLabel ?? button.innerText).startsWith(text));
  return {
    find,
    named,
    press: (text, within = "dialog") => named(text, within).click(),
    tap: (id) => find(`#province-${id}`).dispatchEvent(new MouseEvent("click", { bubbles: true })),
    type(selector, value) {
      Object.assign(find(selector), { value }).dispatchEvent(new Event("input"));
    },
    pick: (text) => [...page.querySelectorAll("dialog label")].find((each) => each.innerText.startsWith(text)).click(),
    message: () => find("#message").innerText,
    overflows: () => [page.documentElement, find("dialog")].some((each) => each.scrollWidth > each.clientWidth),
  };
}

const VISITS = {
  conquest({ tap, press, type, message }, saw) {
    tap(2), tap(3), press("March", "#place");
    saw.first = message();
    tap(2), tap(7), press("Add the Order", "#bar");
    press("Name the Faction", "#offers"), type("dialog textarea", "<\/script> & <b>Sons</b>"), press("Add");
  },
  realms({ tap, press, pick, find, named, type, overflows }, saw) {
    press("Levy Units", "#offers");
    saw.emptyIsRefused = named("Add", "dialog").disabled;
    for (let times = 0; times < 9; times++) press("One more: Cavalry");
    press("One fewer: Cavalry"), press("One fewer: Cavalry"), press("One more: Infantry");
    saw.sheetOverflows = overflows();
    press("Add");
    saw.left = find("#sum").innerText;
    press("March", ".force"), pick("P6"), press("Add");
    tap(6), tap(2), press("Then march", "#place");
    saw.twoMarches = find("#message").innerText;
    named("March", "#given").nextElementSibling.click();
    saw.takenBack = find("#message").innerText;
    tap(1), tap(2), press("March", "#place");
    press("When to Retreat", "#offers"), type("dialog input", 45), press("Add");
  },
  elements({ tap, press }) {
    tap(2), press("Scout", "#place");
    tap(5), press("Scout", "#place");
    tap(1), tap(2), press("More Options", "#place"), press("One more"), press("Add");
    press("Recruit", "#offers"), press("One more"), press("One more"), press("Add");
  },
};

function visit(frame) {
  const saw = seen[frame.name] = {};
  try {
    const hands = phone(frame);
    VISITS[frame.name](hands, saw);
    Object.assign(saw, { message: hands.message(), overflows: hands.overflows() });
    saw.markup = frame.contentDocument.querySelectorAll("#given b, #message *").length;
    saw.fetched = frame.contentWindow.performance.getEntriesByType("resource").length;
  } catch (error) {
    saw.error = error.stack;
  }
  // The same page, opened anew.
  const again = frame.cloneNode();
  again.onload = () => saw.reopened = phone(again).message();
  document.body.append(again);
}

onload = () => document.title = JSON.stringify(seen);

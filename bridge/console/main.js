/** Shows what the address asks for: the front page, or a tab of a campaign. */

import { fill } from "../clients/shared/dom.js";
import { openCampaign } from "./campaign.js";
import { closeDialog } from "./kit/dialogs.js";
import { restoreTheme } from "./masthead.js";
import { openFrontPage } from "./pages/front.js";
import { currentRoute, routeTo, takeSeat } from "./seats.js";

/** @typedef {{element: HTMLElement, close: () => void, show?: (tab: string) => void}} Screen */

/** @type {{address: string, screen: Screen} | undefined} */
let showing;

function navigate() {
  const invited = takeSeat(location.hash);
  if (invited) history.replaceState(null, "", routeTo(invited));
  const route = currentRoute();
  const address = route ? routeTo(route.seat) : "";
  if (invited || showing?.address !== address) {
    showing?.screen.close();
    closeDialog();
    showing = { address, screen: route ? openCampaign(route.seat) : openFrontPage() };
    fill(/** @type {HTMLElement} */ (document.getElementById("app")), showing.screen.element);
  }
  if (route) showing.screen.show?.(route.tab);
  scrollTo(0, 0);
}

/**
 * The bridge answers so quickly that the second half of a double click would strike again, or answer the next question.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.detail > 1 && target.closest(".weapons, .quick, .prompt, .entry")) event.stopPropagation();
}

restoreTheme();
addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener("hashchange", navigate);
navigate();

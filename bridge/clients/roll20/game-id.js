/** Only the page's own scripts can see which game is open, so this runs among them and leaves the id on the document. */
{
  const looking = setInterval(() => {
    if (typeof campaign_id === "undefined") return;
    document.documentElement.dataset.shieldwallGame = String(campaign_id);
    clearInterval(looking);
  }, 100);
}

// Joins the parts, and draws a frame whenever there is something new to show.

import { listen } from "./input.js";
import { control, element, fillLayers, fillPanels, showPlayer, showRuler } from "./panels.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { Track } from "./track.js";
import { View } from "./view.js";

/** A tab that was out of sight goes on where it was. */
const LONGEST_FRAME_SECONDS = 1;

function start() {
  const track = new Track(JSON.parse(element("plot").textContent), element("track").textContent);
  element("track").remove();
  const player = new Player(track);
  fillPanels(player);
  const picture = control("picture", HTMLCanvasElement);
  const stage = new Stage(picture, track);
  const view = new View(player.sheet.extent);

  let isFrameDue = false;
  /** @type {number | null} When the last frame was drawn, if the plot was playing then. */
  let playedAt = null;
  const redraw = () => {
    if (!isFrameDue) requestAnimationFrame(drawFrame);
    isFrameDue = true;
    picture.setAttribute("aria-busy", "true");
  };
  /** @param {number} now */
  const drawFrame = (now) => {
    isFrameDue = false;
    player.advance(Math.min((now - (playedAt ?? now)) / 1000, LONGEST_FRAME_SECONDS));
    playedAt = player.playing ? now : null;
    view.extent = player.sheet.extent;
    const isSharp = stage.draw(player.sheet, player.seconds, view.frame);
    showPlayer(player);
    showRuler(view.frame.scale);
    if (player.playing || !isSharp) redraw();
    else picture.setAttribute("aria-busy", "false");
  };

  fillLayers(track.plot, (layers, show) => stage.showLayers(layers, show));
  const [travel, reach] = [control("travel", HTMLInputElement), control("reach", HTMLInputElement)];
  travel.addEventListener("change", () => stage.showTravel(travel.checked));
  reach.addEventListener("change", () => (stage.showsReach = reach.checked));
  if (track.plot.showTravel) travel.click();
  listen(player, view, redraw);
  new ResizeObserver(() => {
    view.width = Math.max(picture.clientWidth, 1);
    view.height = Math.max(picture.clientHeight, 1);
    redraw();
  }).observe(picture);
}

start();

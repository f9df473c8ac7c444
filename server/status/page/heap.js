// The first levels of the server's max-heap, as a tree.
import { blankCanvas, brief, byId, healthColour, ink, strokeThrough, whole } from "./draw.js";

/** @param {Scene} scene */
export function drawHeap({ info, heap_top: rows }) {
  byId("heap-note").textContent = `the root is the strongest of the lowest ${whole(info.k)}`;
  const { pen, width, height } = blankCanvas("heap");
  const [nodeWidth, nodeHeight] = [Math.min(width / 8 - 4, 64), 28];

  /** @param {number} index */
  const centre = (index) => {
    const level = Math.floor(Math.log2(index + 1));
    const place = index + 1 - 2 ** level;
    const y = nodeHeight / 2 + 1 + (level * (height - nodeHeight - 2)) / 3;
    return [((place + 0.5) * width) / 2 ** level, y];
  };

  pen.strokeStyle = ink("faint");
  for (let child = 1; child < rows.length; child++) {
    strokeThrough(pen, [centre((child - 1) >> 1), centre(child)]);
  }
  pen.textAlign = "center";
  rows.forEach(({ id, hp, max_hp }, index) => {
    const [x, y] = centre(index);
    pen.beginPath();
    pen.roundRect(x - nodeWidth / 2, y - nodeHeight / 2, nodeWidth, nodeHeight, 5);
    pen.fillStyle = ink("ground");
    pen.strokeStyle = healthColour((100 * hp) / max_hp);
    pen.fill();
    pen.stroke();
    pen.fillStyle = ink("text");
    pen.fillText(`${brief(hp)} hp`, x, y - 5, nodeWidth - 4);
    pen.fillStyle = ink("faint");
    pen.fillText(`#${id}`, x, y + 7, nodeWidth - 4);
  });
}

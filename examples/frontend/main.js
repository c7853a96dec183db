// Puts an elicitation's rounds to a person, then shows the pack that fits. Open it as /?id=ELICITATION.
// An elicitation's id is all that its routes ask for, so the API key stays on your backend.

/** @import { AnswerRequest, ElicitationView } from "./fourup.js" */

const API = "http://127.0.0.1:8000";

const id = new URLSearchParams(location.search).get("id") ?? "";
const elicitation = `${API}/v1/elicitations/${encodeURIComponent(id)}`;
const [heading] = document.getElementsByTagName("h1");
const [main] = document.getElementsByTagName("main");

/** Shows what the server answers, or why it refused. @param {Promise<Response>} pending */
async function follow(pending) {
  main.inert = true;
  try {
    const response = await pending;
    const body = await response.json();
    if (!response.ok) throw new Error(body.detail);
    await show(body);
  } catch (error) {
    heading.textContent = String(error);
  }
  main.inert = false;
}

/** @param {AnswerRequest} answer */
function send(answer) {
  const headers = { "Content-Type": "application/json" };
  follow(fetch(`${elicitation}/answers`, { method: "POST", headers, body: JSON.stringify(answer) }));
}

/** Waiting for every picture lets the cards appear at once, so that none is seen first. @param {string} src @param {string} alt */
async function picture(src, alt) {
  const image = Object.assign(new Image(), { src, alt });
  await image.decode();
  return image;
}

/** @param {ElicitationView} view */
async function show({ round, profile }) {
  if (!round) return showPack(profile.packs.at(0));
  const buttons = round.cards.map(async ({ url }, pick) => {
    const button = document.createElement("button");
    button.append(await picture(url, `Design ${pick + 1}`));
    button.onclick = () => send({ round: round.number, round_id: round.id, pick });
    return button;
  });
  main.replaceChildren(...(await Promise.all(buttons)));
  heading.textContent = `Round ${round.number}: which do you like best?`;
}

/** @param {ElicitationView["profile"]["packs"][number] | undefined} pack */
async function showPack(pack) {
  main.replaceChildren();
  if (pack) {
    const download = Object.assign(document.createElement("a"), { href: pack.exports.css, textContent: "Download the CSS" });
    main.append(await picture(pack.preview, `A screen in ${pack.name}`), download);
  }
  heading.textContent = pack ? `Your pack is ${pack.name}` : "No pack fits";
}

follow(fetch(elicitation));

// The WebSocket to the server, which comes back by itself.

/** The server sends something at least every ten seconds. */
const LONGEST_SILENCE = 35_000;
const LONGEST_WAIT = 2000;
/** The code with which the server closes a socket that it has no seat for. */
const TRY_AGAIN_LATER = 1013;
const EDITION = document.querySelector("meta[name=edition]")?.getAttribute("content");

/** @type {WebSocket | null} */
let socket = null;
let nextId = 0;
/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
const awaited = new Map();

/**
 * @param {(news: News) => void} onNews
 * @param {(status: ConnectionStatus) => void} onStatus
 * @param {number} wait milliseconds before the next try, should this one fail
 */
export function connect(onNews, onStatus, wait = 100) {
  const own = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  let silence = setTimeout(giveUp, LONGEST_SILENCE);
  own.onclose = giveUp;
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    const message = JSON.parse(data);
    if (message.welcome && message.welcome.edition !== EDITION) return hangUp("stale");
    silence = setTimeout(giveUp, LONGEST_SILENCE);
    if (message.welcome) {
      socket = own;
      onStatus("open");
    }
    if (message.state) wait = 100;
    if ("id" in message) settle(message);
    else onNews(message);
  };

  /** @param {ConnectionStatus} status */
  function hangUp(status) {
    clearTimeout(silence);
    own.onclose = own.onmessage = socket = null;
    own.close();
    for (const id of awaited.keys()) settle({ id, refusal: "The connection was lost" });
    onStatus(status);
  }

  /** @param {CloseEvent} [event] */
  async function giveUp(event) {
    hangUp(event?.code === TRY_AGAIN_LATER ? "full" : "lost");
    // A socket does not say why it was refused, but a plain request does.
    const response = await fetch("./", { method: "HEAD", signal: AbortSignal.timeout(5000) }).catch(() => null);
    if (response?.status === 403) onStatus("refused");
    else setTimeout(connect, wait, onNews, onStatus, Math.min(wait * 2, LONGEST_WAIT));
  }
}

/** @param {{id: number, answer?: unknown, refusal?: string}} reply */
function settle({ id, answer, refusal }) {
  if (refusal) awaited.get(id)?.reject(new Error(refusal));
  else awaited.get(id)?.resolve(answer);
  awaited.delete(id);
}

/**
 * @param {object | "cancel"} body
 * @returns {Promise<any>} the server's answer, or an error with its refusal
 */
export function request(body) {
  return new Promise((resolve, reject) => {
    if (!socket) return reject(new Error("The table is not connected, so nothing was changed"));
    awaited.set(++nextId, { resolve, reject });
    socket.send(JSON.stringify({ id: nextId, request: body }));
  });
}

/**
 * A line of requests of which only the latest matters, so a fast pointer never queues behind itself.
 * @template T
 */
export class Latest {
  /** @type {object | null} */
  #waiting = null;
  #isBusy = false;
  #round = 0;

  /** @param {(answer: T | null, refusal?: string) => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
  }

  /** @param {object} body */
  async send(body) {
    this.#waiting = body;
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#waiting) {
      const [round, pending] = [this.#round, request(this.#waiting)];
      this.#waiting = null;
      const [answer, refusal] = await pending.then(
        (value) => [value],
        (error) => [null, error.message],
      );
      if (round === this.#round) this.onAnswer(answer, refusal);
    }
    this.#isBusy = false;
  }

  /** Answers with nothing now, and ignores the answer that is on its way. */
  clear() {
    this.#waiting = null;
    this.#round += 1;
    this.onAnswer(null);
  }
}

/** The page's socket. It reconnects by itself, and the server then sends everything afresh. */

const PING_EVERY = 15000;
const ANSWER_WITHIN = 5000;
const CHECK_AFTER = 1000;
const LONGEST_PAUSE = 4000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #pause = 250;
  #retry = 0;
  #silence = 0;
  #doubt = 0;
  #farewell = "";

  /**
   * @param {string} path
   * @param {() => object} hello The first message of each connection.
   * @param {(message: import("../board/messages.js").Message) => void} onMessage
   * @param {(why: string) => void} onLoss
   */
  constructor(path, hello, onMessage, onLoss) {
    this.url = new URL(path, location.href.replace(/^http/, "ws"));
    this.hello = hello;
    this.onMessage = onMessage;
    this.onLoss = onLoss;
    // A phone that slept may hold a socket that looks open and is dead.
    const check = () => this.#check();
    setInterval(check, PING_EVERY);
    for (const type of ["online", "offline", "pageshow"]) addEventListener(type, check);
    document.addEventListener("visibilitychange", check);
    this.#open();
  }

  /**
   * Whether the message could be sent. If nothing comes back soon, the socket is checked.
   * @param {object} message
   */
  send(message) {
    const sent = this.#write(message);
    if (sent) this.#doubt ||= setTimeout(() => this.#check(), CHECK_AFTER);
    return sent;
  }

  /** @param {object} message */
  #write(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #open() {
    clearTimeout(this.#retry);
    this.#farewell = "";
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onopen = () => this.#write(this.hello());
    socket.onclose = () => this.#lose();
    socket.onmessage = (event) => {
      this.#stopWaiting();
      const message = JSON.parse(event.data);
      if (message.type === "closed") this.#farewell = message.detail;
      else this.#pause = 250;
      this.onMessage(message);
    };
  }

  #check() {
    if (!this.#socket) this.#open();
    else if (this.#write({ type: "ping" })) this.#expectAnswer();
  }

  #expectAnswer() {
    this.#silence ||= setTimeout(() => this.#lose(), ANSWER_WITHIN);
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    clearTimeout(this.#doubt);
    this.#silence = this.#doubt = 0;
  }

  #lose() {
    this.#stopWaiting();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
    this.onLoss(this.#farewell || "The connection is lost. Reconnecting…");
    this.#retry = setTimeout(() => this.#open(), this.#pause * (0.5 + Math.random()));
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }
}

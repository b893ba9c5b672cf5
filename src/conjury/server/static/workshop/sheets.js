/** The sheets to cut out, when the server shows them. */

import { byId } from "../common/dom.js";

byId("print").addEventListener("click", () => print());

// The entry script of a deleted game's page, which returns to the game if it is brought back.

import "./phone/load.js";
import "./common/outside-game.js";
import { reloadWhen } from "./common/reload.js";

const RETRY_MS = 3000;

reloadWhen(({ status }) => status < 500 && status !== 404, RETRY_MS);

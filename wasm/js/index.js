// Outflank: an Othello/Reversi engine and exact solver.

import { Engine } from "./engine.js";
import { Game, readGames, writeGames } from "./game.js";
import { version as nativeVersion } from "./native.js";
import { Position } from "./position.js";

export { Engine, Game, Position, readGames, writeGames };

export const version = nativeVersion();

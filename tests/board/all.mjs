// Every test of the board, in one browser: that of `BROWSER`, which is `chromium` or `firefox`.

import "./analyse.mjs";
import "./explore.mjs";
import "./games.mjs";
import "./guards.mjs";
import "./keeping.mjs";
import "./play.mjs";
import "./review.mjs";
import "./site.mjs";
import "./walk.mjs";

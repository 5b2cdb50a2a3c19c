import { render } from "preact";
import { Site } from "./shell/site.js";
import "./style/tokens.css";
import "./style/base.css";
import "./style/controls.css";
import "./shell/shell.css";

render(<Site />, document.getElementById("site") as HTMLElement);

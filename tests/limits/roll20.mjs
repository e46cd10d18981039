// Prints the script's reply to each [command, number of selected tokens] of a JSON list.
import { Roll20 } from "../roll20/stand-in.mjs";

const host = new Roll20();
const selected = (length) => Array.from({ length }, (_, index) => host.token(host.centre(index, 2)));
console.log(JSON.stringify(JSON.parse(process.argv[2]).map(([command, count]) => host.say(command, selected(count)))));

// Reads aloud with a Norwegian voice on the device itself. A voice on a server would send the text there.

const SPOKEN_SIGNS = { ":": "divided", "·": "times", "−": "minus", "+": "plus", "=": "equals", "?": "what" };

function localVoice() {
  const voices = window.speechSynthesis?.getVoices().filter((voice) => voice.localService && /^(nb|nn|no)([-_]|$)/i.test(voice.lang)) ?? [];
  return voices.find((voice) => voice.lang.startsWith(document.documentElement.lang)) ?? voices[0];
}

function asSpoken(node) {
  const copy = node.cloneNode(true);
  for (const math of copy.querySelectorAll(".math"))
    math.textContent = math.textContent.replace(/[:·−+=?]/g, (sign) => ` ${say(`spoken.${SPOKEN_SIGNS[sign]}`)} `);
  for (const number of copy.querySelectorAll(".number")) number.remove();
  return copy.textContent.replace(/(\d)\u00a0(?=\d{3})/g, "$1").replace(/\s+/g, " ").trim();
}

function speak(selector) {
  stopSpeaking();
  for (const node of document.querySelectorAll(selector)) {
    const utterance = new SpeechSynthesisUtterance(asSpoken(node)), voice = localVoice();
    speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 }));
  }
}

const stopSpeaking = () => window.speechSynthesis?.cancel();
const HELP_TO_READ = "#feedback p, #steps > :last-child";

function offerSpeech() {
  byId("speak-task").hidden = !localVoice();
  byId("speak-help").hidden = !localVoice() || !document.querySelector(HELP_TO_READ);
}

byId("speak-task").onclick = () => speak("#rules[open] li, #prompt, #given > div > p, #inputs legend, .options > label");
byId("speak-help").onclick = () => speak(HELP_TO_READ);
// The voices often arrive after the page.
if (window.speechSynthesis) speechSynthesis.onvoiceschanged = offerSpeech;

// The tabs, the game's console, and the changed settings as lines for deploy.toml.
import { byId, say } from './dom.js';

const tabs = /** @type {HTMLElement[]} */ ([...byId('tabs').children]);
const panelOf = (/** @type {HTMLElement} */ tab) => byId(tab.getAttribute('aria-controls') ?? '');

/** @param {string[]} notes */
export function showNotes(notes) {
  const text = notes.join('\n');
  if (text !== byId('notes').textContent && byId('notes').hidden) tabs.at(-1)?.classList.add('unread');
  say('notes', text);
}

/** @param {import('./frame.js').Frame} frame */
export function showChanges({ config }) {
  if (config !== byId('toml').textContent) say('copy', 'Copy');
  say('toml', config);
  [byId('changes').hidden, byId('untuned').hidden] = [!config, Boolean(config)];
}

for (const chosen of tabs) {
  chosen.addEventListener('click', () => {
    chosen.classList.remove('unread');
    for (const tab of tabs) [tab.ariaSelected, panelOf(tab).hidden] = [String(tab === chosen), tab !== chosen];
  });
}
byId('copy').addEventListener('click', () => {
  navigator.clipboard.writeText(byId('toml').textContent).then(() => say('copy', 'Copied'), () => say('copy', 'Not allowed'));
});

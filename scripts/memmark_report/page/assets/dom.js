// Building elements. Text from a profile only ever becomes a text node or an attribute's value.

const byId = (id) => document.getElementById(id);

/** Keys of `attributes` that start with "on" are listeners; "style" is an object of properties. */
function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (name.startsWith('on'))
            made.addEventListener(name.slice(2), value);
        else if (name === 'style')
            Object.entries(value).forEach((property) => made.style.setProperty(...property));
        else if (value !== undefined)
            made.setAttribute(name, value);
    }
    made.append(...children.filter(Boolean));
    return made;
}

/** Fills a group with one button for each [value, title], and keeps the focus in it. */
function showChoices(id, choices, chosen, choose) {
    const group = byId(id);
    const hadFocus = group.contains(document.activeElement);
    group.replaceChildren(...choices.map(([value, title]) => {
        const attributes = {'aria-pressed': value === chosen, onclick: () => choose(value)};
        return element('button', attributes, title);
    }));
    group.hidden = choices.length < 2;
    if (hadFocus) group.querySelector('[aria-pressed=true]')?.focus();
}

/** Makes `item` the one stop for the Tab key among its siblings, and focuses it. */
function moveFocus(item) {
    if (!item) return;
    item.parentNode.querySelector('[tabindex="0"]')?.setAttribute('tabindex', -1);
    item.tabIndex = 0;
    item.focus();
}

/** A key listener that runs the action named after the key, if there is one. */
function keyActions(actions) {
    return (event) => {
        const isShortcut =
            (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
        if (isShortcut || !Object.hasOwn(actions, event.key)) return;
        event.preventDefault();
        event.stopPropagation();
        actions[event.key](event);
    };
}

function showTooltip(x, y, lines) {
    const tooltip = byId('tooltip');
    tooltip.replaceChildren(...lines.filter(Boolean).map((line) => element('div', {}, line)));
    tooltip.hidden = false;
    tooltip.style.left = '0';
    const {width, height} = tooltip.getBoundingClientRect();
    const left = x + 24 + width < innerWidth ? x + 14 : x - width - 14;
    const top = y + 24 + height < innerHeight ? y + 18 : y - height - 10;
    Object.assign(tooltip.style, {left: `${Math.max(0, left)}px`, top: `${Math.max(0, top)}px`});
}

function hideTooltip() { byId('tooltip').hidden = true; }

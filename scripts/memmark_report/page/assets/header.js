// The head and foot of the page: the process, its figures and warnings, the theme and the help.

watch(['job'], () => {
    const chooser = byId('process');
    chooser.replaceChildren(...state.job.processes.map(([process, name, peak]) => {
        return element('option', {value: process}, `${name} · ${formatBytes(peak)}`);
    }));
    chooser.hidden = state.job.processes.length < 2;
});

watch(['run'], () => {
    const {run, job} = state;
    document.title = `${run.command} · memmark`;
    byId('command').textContent = byId('command').title = run.command;
    byId('process').value = state.process;
    byId('facts').textContent = run.facts.join(' · ');
    byId('warnings')
        .replaceChildren(
            ...[...job.warnings, ...run.warnings].map((text) => element('li', {}, text)));
});

watch(['space'], () => {
    byId('figures').replaceChildren(...state.space.figures.map(([title, kind, value]) => {
        const exact = kind === 'bytes' ? `${formatCount(value)} B` : undefined;
        const figure = element('dd', {class: 'clip', title: exact}, CELL_FORMATS[kind](value));
        return element('div', {}, element('dt', {}, title), figure);
    }));
});

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function setTheme(isDark) {
    const theme = isDark ? 'dark' : 'light';
    document.documentElement.dataset.theme = theme;
    byId('theme').textContent = isDark ? 'Light' : 'Dark';
    update({theme});
}

const switchTheme = () => setTheme(state.theme !== 'dark');

prefersDark.onchange = () => setTheme(prefersDark.matches);
byId('theme').onclick = switchTheme;
byId('help-open').onclick = () => byId('help').showModal();
byId('process').onchange = (event) => openProcess(Number(event.target.value));

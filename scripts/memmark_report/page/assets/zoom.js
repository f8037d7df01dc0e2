// Which stretch of time the timeline shows.

const GREATEST_ZOOM = 1e7;

/** A view of about these times that lies within the run. */
function viewOf(start, end) {
    const {duration} = state.run;
    const length = clamp(end - start, duration / GREATEST_ZOOM, duration);
    const first = clamp((start + end - length) / 2, 0, duration - length);
    return [first, first + length];
}

/** The present view, moved if it does not hold `time`. */
function viewShowing(time) {
    const [start, end] = state.view;
    const half = (end - start) / 2;
    return time >= start && time <= end ? state.view : viewOf(time - half, time + half);
}

const zoomTo = (start, end) => update({view: viewOf(start, end)});
const zoomOut = () => zoomTo(0, state.run.duration);

/** Makes the view `factor` times as long, keeping the time `fixed` in its place. */
function zoomBy(factor, fixed = clamp(state.space.time[state.point], ...state.view)) {
    const [start, end] = state.view;
    zoomTo(fixed - (fixed - start) * factor, fixed + (end - fixed) * factor);
}

function panBy(share) {
    const [start, end] = state.view;
    zoomTo(start + share * (end - start), end + share * (end - start));
}

const timeOutOfView = () => state.run.duration - (state.view[1] - state.view[0]);

watch(['view'], () => {
    const isWhole = timeOutOfView() <= 0;
    byId('pan').hidden = isWhole;
    byId('pan').value = isWhole ? 0 : state.view[0] / timeOutOfView();
});

byId('pan').oninput = (event) => {
    const start = event.target.value * timeOutOfView();
    zoomTo(start, start + state.view[1] - state.view[0]);
};
byId('zoom-in').onclick = () => zoomBy(0.5);
byId('zoom-out').onclick = () => zoomBy(2);
byId('zoom-all').onclick = zoomOut;

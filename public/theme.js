// It holds up the first paint, which a module would not, so that the wrong theme never flashes.
try {
  document.documentElement.dataset.theme = localStorage.getItem('telltale-theme') ?? 'system';
} catch {
  // Storage is blocked, and the page follows the system.
}

// Colours are attributes, so that a saved picture has them. On the canvas, style sheets override them.

export const INK = '#1d2433';
export const MUTED = '#4c566b';
export const LINE = '#6b7488';
export const WARNING = { line: '#8f5b00', wash: '#fdf3dc' };

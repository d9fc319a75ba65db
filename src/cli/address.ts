export const HOST = '127.0.0.1';
export const USUAL_PORT = 4770;

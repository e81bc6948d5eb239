// Neighbours differ in lightness too, so that they can be told apart without colour vision.
const colours = [
  [230, 75, 60],
  [250, 205, 60],
  [40, 160, 90],
  [110, 215, 240],
  [70, 90, 230],
  [245, 150, 225],
  [135, 80, 40],
  [185, 240, 90],
  [130, 50, 170],
  [255, 150, 50],
  [0, 110, 125],
  [225, 225, 225],
];

export const colourOf = (level: number): number[] => colours[level % colours.length];

export const styleOf = (level: number): string => `rgb(${colourOf(level)})`;

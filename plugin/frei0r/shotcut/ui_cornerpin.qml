// The frame runs from 0 to 100%.
Sliders {
    settings: [
        {name: "Corner 1 X", usual: 1 / 3, least: -100, most: 200, suffix: " %"},
        {name: "Corner 1 Y", usual: 1 / 3, least: -100, most: 200, suffix: " %"},
        {name: "Corner 2 X", usual: 2 / 3, least: -100, most: 200, suffix: " %"},
        {name: "Corner 2 Y", usual: 1 / 3, least: -100, most: 200, suffix: " %"},
        {name: "Corner 3 X", usual: 2 / 3, least: -100, most: 200, suffix: " %"},
        {name: "Corner 3 Y", usual: 2 / 3, least: -100, most: 200, suffix: " %"},
        {name: "Corner 4 X", usual: 1 / 3, least: -100, most: 200, suffix: " %"},
        {name: "Corner 4 Y", usual: 2 / 3, least: -100, most: 200, suffix: " %"}
    ]
}

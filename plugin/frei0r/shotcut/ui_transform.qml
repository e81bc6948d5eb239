Sliders {
    settings: [
        {name: "Move X", usual: 0.5, least: -100, most: 100, suffix: " %"},
        {name: "Move Y", usual: 0.5, least: -100, most: 100, suffix: " %"},
        {name: "Rotation", usual: 0.5, least: -180, most: 180, suffix: "°"},
        {name: "Scale", usual: 0.5, least: 0, most: 100, suffix: ""}
    ]
}

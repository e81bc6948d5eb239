Sliders {
    hasAddress: false
    settings: [
        {name: "Yaw", usual: 0.5, least: -180, most: 180, suffix: "°"},
        {name: "Pitch", usual: 0.5, least: -90, most: 90, suffix: "°"},
        {name: "Roll", usual: 0.5, least: -180, most: 180, suffix: "°"},
        {name: "Field of view", usual: 0.5, least: 0, most: 180, suffix: "°"}
    ]
}

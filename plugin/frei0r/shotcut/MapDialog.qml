// In a file of its own, because Shotcut 22 has no such type. There the map's name is typed.
import Shotcut.Controls 1.0 as Shotcut

Shotcut.FileDialog {
    title: "Open an ST-map"
    nameFilters: ["ST-maps (*.exr *.png *.tif *.tiff)", "All files (*)"]
}

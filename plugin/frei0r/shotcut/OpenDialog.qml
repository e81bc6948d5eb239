// In a file of its own, because Shotcut 22 has no such type. There the file's name is typed.
import Shotcut.Controls 1.0 as Shotcut

Shotcut.FileDialog {
}

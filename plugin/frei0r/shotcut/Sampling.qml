// Address and Filter, which follow each effect's own parameters.
import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut

ColumnLayout {
    id: sampling

    property int first
    property bool hasAddress: true

    Repeater {
        model: sampling.hasAddress ? ["Address", "Filter"] : ["Filter"]

        RowLayout {
            readonly property string key: String(sampling.first + index)
            readonly property var words: modelData === "Address"
                ? ["border", "wrap", "mirror", "mirror-once", "mirror-101", "clamp"]
                : sampling.hasAddress ? ["anisotropic", "sharp", "trilinear", "bicubic", "bilinear", "nearest"]
                                      : ["sharp", "anisotropic", "trilinear", "bicubic", "bilinear", "nearest"]

            Label {
                text: modelData
                horizontalAlignment: Text.AlignRight
                Layout.preferredWidth: 80
            }

            Shotcut.ComboBox {
                model: words
                currentIndex: Math.max(words.indexOf(filter.get(key)), 0)
                onActivated: filter.set(key, words[currentIndex])
            }
        }
    }
}

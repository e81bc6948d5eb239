// Address and Filter, which follow each effect's own parameters.
import QtQuick 2.12
import QtQuick.Layouts 1.12

ColumnLayout {
    id: sampling

    property int first
    property bool hasAddress: true

    Repeater {
        model: sampling.hasAddress ? ["Address", "Filter"] : ["Filter"]

        WordRow {
            label: modelData
            key: String(sampling.first + index)
            words: modelData === "Address"
                ? ["border", "wrap", "mirror", "mirror-once", "mirror-101", "clamp"]
                : sampling.hasAddress ? ["anisotropic", "sharp", "trilinear", "bicubic", "bilinear", "nearest"]
                                      : ["sharp", "anisotropic", "trilinear", "bicubic", "bilinear", "nearest"]
        }
    }
}

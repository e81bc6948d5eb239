import QtQuick 2.12
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "Colour table (texq)"
    keywords: "texq lut cube colour color grade"
    mlt_service: "frei0r.texq_lut"
    qml: "ui_lut.qml"
}

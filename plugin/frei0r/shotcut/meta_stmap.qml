import QtQuick 2.12
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "ST-map (texq)"
    keywords: "texq st-map stmap uv lens distortion"
    mlt_service: "frei0r.texq_stmap"
    qml: "ui_stmap.qml"
}

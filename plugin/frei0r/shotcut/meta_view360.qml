import QtQuick 2.12
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "360 view (texq)"
    keywords: "texq 360 panorama equirectangular view"
    mlt_service: "frei0r.texq_view360"
    qml: "ui_view360.qml"

    keyframes {
        allowAnimateIn: true
        allowAnimateOut: true
        simpleProperties: ["0", "1", "2", "3"]
        parameters: [
            Parameter { name: "Yaw"; property: "0"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Pitch"; property: "1"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Roll"; property: "2"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Field of view"; property: "3"; isCurve: true; minimum: 0; maximum: 1 }
        ]
    }
}

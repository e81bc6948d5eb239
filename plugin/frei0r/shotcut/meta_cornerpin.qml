import QtQuick 2.12
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "Corner Pin (texq)"
    keywords: "texq corner pin perspective"
    mlt_service: "frei0r.texq_cornerpin"
    qml: "ui_cornerpin.qml"

    keyframes {
        allowAnimateIn: true
        allowAnimateOut: true
        simpleProperties: ["0", "1", "2", "3", "4", "5", "6", "7"]
        parameters: [
            Parameter { name: "Corner 1 X"; property: "0"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Corner 1 Y"; property: "1"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Corner 2 X"; property: "2"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Corner 2 Y"; property: "3"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Corner 3 X"; property: "4"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Corner 3 Y"; property: "5"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Corner 4 X"; property: "6"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Corner 4 Y"; property: "7"; isCurve: true; minimum: 0; maximum: 1 }
        ]
    }
}

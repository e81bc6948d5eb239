<?xml version="1.0"?>
<!DOCTYPE kpartgui>
<effect LC_NUMERIC="C" tag="frei0r.texq_lut" id="frei0r.texq_lut">
    <name>Colour table (texq)</name>
    <description>Grades the frame by a colour table.</description>
    <author>texq</author>
    <parameter type="url" name="0" default="">
        <name>Table</name>
        <comment>A .cube file</comment>
    </parameter>
    <parameter type="list" name="1" default="tetrahedral" paramlist="tetrahedral;trilinear">
        <name>Interpolation</name>
        <paramlistdisplay>Tetrahedral,Trilinear</paramlistdisplay>
    </parameter>
</effect>
